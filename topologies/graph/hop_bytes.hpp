#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "fabricsim/base/ids.hpp"

namespace fabricsim {

/// The hops from every switch to one, in a byte each.
using HopBytes = IdVector<SwitchId, std::uint8_t>;

/// Stands for that many hops or more, and for no path at all.
inline constexpr std::uint8_t manyHops = 255;
inline constexpr std::size_t mostSearchesAtOnce = 64;

/// A table for each of the destinations. Their breadth-first searches run side by side, one in each
/// bit of a word, so that a pass over the links serves them all.
std::vector<HopBytes> hopBytesTo(std::span<const SwitchId> destinations,
                                 const IdVector<SwitchId, std::vector<SwitchId>>& neighbours);

}  // namespace fabricsim
