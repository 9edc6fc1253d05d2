#pragma once

#include <cstddef>

#include "fabricsim/routing/router.hpp"

namespace fabricsim {

/// Chooses among equally good ports by the destination's place, read as a number whose digits have
/// as many values as each hop has choices. On a fat tree that spreads the packets perfectly.
struct PortSpread {
  /// `used` is what the hop before left; 0 at the first.
  PortSpread(const RouteState& packet, int used, std::size_t choices, const Network& network) {
    const std::uint32_t place = used == 0 ? 1 : used;
    first = choices > 0
                ? network.placeOf(packet.destination) / place % static_cast<std::uint32_t>(choices)
                : 0;
    // Once the digits run out, they are read again.
    next = place * choices < network.nodeCount() ? static_cast<int>(place * choices) : 1;
  }

  std::size_t first;
  /// Below the number of nodes.
  int next;
};

}  // namespace fabricsim
