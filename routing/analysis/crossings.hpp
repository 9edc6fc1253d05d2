#pragma once

#include "fabricsim/routing/navigator.hpp"

namespace fabricsim {

/// The ordered pairs of nodes whose routes pass each part, and so are cut off if it fails and the
/// routes stay. A pair with several routes counts by the share of its packets.
struct Crossings {
  /// Throws an InputError for a router that looks at the queues, draws, or may return to a switch.
  static void checkRouter(const Navigator& navigator);

  explicit Crossings(Navigator& navigator);

  IdVector<SwitchId, double> switches;
  /// By either of their ports, in both directions together.
  IdVector<PortId, double> links;
};

}  // namespace fabricsim
