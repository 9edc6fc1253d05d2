#pragma once

#include "fabricsim/topologies/graph/graph.hpp"

namespace fabricsim {

/// The extended generalised fat tree of Öhring and others. From the nodes up, a switch of level l
/// has children[l] children, each of which has parents[l] parents. Switches are numbered level by
/// level, as in a fat tree.
class Xgft : public Graph {
 public:
  /// Throws an InputError for numbers that give no such tree, or past the limits.
  Xgft(std::string name, const std::vector<std::int64_t>& children,
       const std::vector<std::int64_t>& parents);

  int hopsBetween(SwitchId from, SwitchId to) const override;
  double distanceTableBytes() const override { return 0; }
  std::vector<std::uint64_t> pairsByHops() const override;
  bool knowsAllDistances() const override { return true; }
  /// By the level of a link's lower end.
  std::vector<std::string> linkKinds() const override {
    return numberedKinds("level", levels_.size() - 1);
  }
  std::size_t linkKind(SwitchId from, SwitchId to) const override {
    return levelOf(std::min(from, to));
  }

 private:
  struct Level {
    std::int64_t firstSwitch;
    /// The switches of the level that stand above the same nodes, and the number of those nodes.
    std::int64_t twins;
    std::int64_t nodesBelow;
  };

  Xgft(std::string name, std::vector<Level> levels);
  static std::vector<Level> levelsOf(const std::vector<std::int64_t>& children,
                                     const std::vector<std::int64_t>& parents);
  static GraphPlan planOf(std::string name, const std::vector<Level>& levels);
  std::size_t levelOf(SwitchId id) const;

  std::vector<Level> levels_;
};

}  // namespace fabricsim
