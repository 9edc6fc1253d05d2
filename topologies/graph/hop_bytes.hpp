#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "fabricsim/topologies/structure/side_by_side.hpp"

namespace fabricsim {

using NeighbourLists = IdVector<SwitchId, std::vector<SwitchId>>;

/// The hops from every switch to one, in a byte each.
using HopBytes = IdVector<SwitchId, std::uint8_t>;

/// Stands for that many hops or more, and for no path at all.
inline constexpr std::uint8_t manyHops = 255;

/// A table for each of the destinations, which are maxSearchesAtOnce or fewer.
std::vector<HopBytes> hopBytesTo(std::span<const SwitchId> destinations,
                                 const NeighbourLists& neighbours);

template <typename OnLevel>
void searchSideBySide(std::span<const SwitchId> starts, const NeighbourLists& neighbours,
                      OnLevel onLevel) {
  searchSideBySide(
      starts, neighbours.size(),
      [&](SwitchId from, auto visit) {
        for (const SwitchId to : neighbours[from]) {
          visit(to);
        }
      },
      onLevel);
}

}  // namespace fabricsim
