#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "fabricsim/routing/paths/path_flow.hpp"
#include "fabricsim/topologies/families/grid.hpp"

namespace fabricsim {

/// Largest sets of surviving paths that share no switch but their ends.
///
/// On a grid it starts from the constructed paths that survive, which are all of them on a healthy
/// torus or hypercube. What is missing comes from a flow. The faults must not change meanwhile.
class DisjointPaths {
 public:
  explicit DisjointPaths(const FaultSet& faults) : faults_(faults) {}

  /// The shortest first, and valid until the next call. A live switch has one path of no hops to
  /// itself. Parallel links count once. `to` must have nodes.
  const PathSet& between(SwitchId from, SwitchId to);

 private:
  /// Tells whether the paths in `latest_` are a largest set without a flow.
  bool construct(SwitchId from, SwitchId to);
  bool survives(SwitchId from, PathSet::Path path) const;
  std::size_t liveLinksAtWeakerEnd(SwitchId from, SwitchId to) const;
  void remember(std::uint64_t pair);

  const FaultSet& faults_;

  /// Made when it is first needed.
  std::optional<PathFlow> flow_;
  std::optional<std::uint64_t> latestPair_;
  PathSet latest_;
  /// The sets that took a flow. All of them would be quadratic, so past a budget they are
  /// forgotten.
  std::unordered_map<std::uint64_t, PathSet> known_;
  std::size_t knownBytes_ = 0;
};

/// The channels that a path leaves its switches by.
std::vector<PortId> channelsOn(const Network& network, SwitchId from, PathSet::Path path);

}  // namespace fabricsim
