#include "fabricsim/topologies/graph/hop_bytes.hpp"

#include <algorithm>
#include <bit>

namespace fabricsim {

std::vector<HopBytes> hopBytesTo(std::span<const SwitchId> destinations,
                                 const NeighbourLists& neighbours) {
  std::vector<HopBytes> tables(destinations.size(), HopBytes(neighbours.size(), manyHops));
  searchSideBySide(destinations, neighbours,
                   [&](int hops, const auto& front, const auto& /*before*/) {
                     for (const auto& [id, searches] : front) {
                       for (std::uint64_t left = searches; left != 0; left &= left - 1) {
                         tables[std::countr_zero(left)][id] =
                             static_cast<std::uint8_t>(std::min<int>(hops, manyHops));
                       }
                     }
                   });
  return tables;
}

}  // namespace fabricsim
