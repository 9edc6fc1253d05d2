#pragma once

#include <optional>
#include <vector>

#include "fabricsim/routing/analysis/channel_dependencies.hpp"

namespace fabricsim {

/// A router's channel dependency graph. By Dally and Seitz's theorem, the router cannot deadlock
/// if the graph has no cycle.
class DependencyGraph {
 public:
  /// In any order, and with or without repeats.
  explicit DependencyGraph(std::vector<Dependency> dependencies);

  /// A shortest cycle in a run with that many classes, where higher ones stay in the last. It is
  /// empty if there is none.
  std::vector<ClassedChannel> shortestCycle(int classes) const;

  /// The fewest classes that leave no cycle; nothing if no number does.
  std::optional<int> classesNeeded() const;

 private:
  std::vector<Dependency> dependencies_;
};

}  // namespace fabricsim
