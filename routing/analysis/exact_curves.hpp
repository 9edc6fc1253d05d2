#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "fabricsim/faults/random_faults.hpp"
#include "fabricsim/topologies/families/tree.hpp"

namespace fabricsim {

/// The pairs of nodes whose paths have the same form. A router has exact curves if its pairs fall
/// into such groups, and no switch or link can be met twice among a pair's choices.
struct PathGroup {
  double pairs;
  int hops;
  /// At this many of the hops it takes the first usable of `choices` ports; the rest are forced.
  int hopsWithChoice = 0;
  int choices = 1;
};

/// For a router that has one path for each pair, a shortest one.
std::vector<PathGroup> singlePathGroups(const Topology& topology);

/// For a router that tries some up ports while it climbs.
std::vector<PathGroup> treePathGroups(const Tree& tree, int upPortsTried);

struct ExactPoint {
  double successRatio;
  /// The mean over delivered packets; nothing if none can be.
  std::optional<double> pathLength;
};

/// The expectation over all sets of `dead` faults among `parts`, and all pairs.
ExactPoint exactPoint(const std::vector<PathGroup>& groups, FaultKind kind, std::uint32_t parts,
                      std::uint32_t dead);

/// The chance that neither switch of a pair is among `dead` random ones, which no router can beat.
double chanceOfLiveEndpoints(const Topology& topology, std::uint32_t dead);

}  // namespace fabricsim
