#pragma once

#include <memory>
#include <vector>

#include "fabricsim/sim/traffic/traffic.hpp"

// Patterns that draw a new destination for each packet.

namespace fabricsim {

std::unique_ptr<Traffic> uniformTraffic(const FaultSet& faults);

/// `share` of a node's packets go to a live hotspot other than itself, if there is one, and the
/// rest to any other node.
std::unique_ptr<Traffic> hotspotTraffic(const FaultSet& faults, std::vector<NodeId> hotspots,
                                        double share);

/// On a dragonfly: to any live node of the next group.
std::unique_ptr<Traffic> groupShiftTraffic(const FaultSet& faults);

}  // namespace fabricsim
