#pragma once

#include "fabricsim/sim/fabric/fabric_model.hpp"

// What a trial takes, in bytes, from the sizes of its arrays. They are known before anything is
// built, so that a job too large is refused at once.

namespace fabricsim {

/// The wired network, its fault sets, what can be reached in them, and a router's tables.
inline double networkBytes(const Topology& topology) {
  const TopologySize size = topology.size();
  return 20.0 * size.ports + 8.0 * size.switchLinks + 48.0 * size.switches + 8.0 * size.nodes;
}

/// Each node's random streams and next packet.
inline double sourcesBytes(const Topology& topology) { return 120.0 * topology.size().nodes; }

}  // namespace fabricsim
