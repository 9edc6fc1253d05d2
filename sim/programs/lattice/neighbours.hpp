#pragma once

#include <string>

#include "fabricsim/routing/navigator.hpp"
#include "fabricsim/sim/programs/lattice/placement.hpp"

// What lies between the nodes that are neighbours along a lattice's split axes.

namespace fabricsim {

struct NeighbourHops {
  /// Over all the faces that nodes send, and all of the router's choices or many of its draws.
  std::uint64_t routes = 0;
  std::uint64_t sum = 0;
  int most = 0;
};

NeighbourHops hopsBetweenNeighbours(const Placement& placement, Navigator& navigator);
/// Where what the lattice takes for node i runs on `nodes[i]`.
NeighbourHops hopsBetweenNeighbours(const Placement& placement, Navigator& navigator,
                                    const std::vector<NodeId>& nodes);

/// Names the neighbours that no path joins; empty if there are none.
std::string cutOffNeighbours(const Placement& placement, const FaultSet& faults);

}  // namespace fabricsim
