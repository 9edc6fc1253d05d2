#pragma once

#include <vector>

#include "fabricsim/routing/channel_dependencies.hpp"
#include "fabricsim/sim/fabric.hpp"

namespace fabricsim {

/// Proves a deadlock: finds buffers whose heads all wait for room in buffers of the same set, which
/// therefore never comes. Returns the channels that feed one cycle of them, or nothing.
std::vector<ClassedChannel> deadlockCycle(Fabric& fabric);

}  // namespace fabricsim
