#pragma once

#include "fabricsim/topologies/families/grid.hpp"
#include "fabricsim/topologies/families/packed_coordinates.hpp"
#include "fabricsim/topologies/graph/graph.hpp"

namespace fabricsim {

/// A grid in which every two switches that differ on one axis are joined. Throws an InputError for
/// a size below 1, or past the limits.
GraphPlan hyperXPlan(const std::vector<std::int64_t>& sides, std::int64_t nodesOnSwitch);

/// The network of hyperXPlan, which knows its axes and so needs no tables of distances.
class HyperX : public Graph {
 public:
  HyperX(const std::vector<std::int64_t>& sides, std::int64_t nodesOnSwitch)
      : Graph(hyperXPlan(sides, nodesOnSwitch)),
        grid_(Grid::Kind::Mesh, sides),
        coordinates_(grid_) {}

  /// The port that puts right the lowest axis on which two switches differ.
  Port portTowards(SwitchId from, SwitchId to) const;

  int hopsBetween(SwitchId from, SwitchId to) const override;
  double distanceTableBytes() const override { return 0; }

  std::vector<std::string> linkKinds() const override { return grid_.linkKinds(); }
  std::size_t linkKind(SwitchId from, SwitchId to) const override {
    return grid_.linkKind(from, to);
  }

 private:
  Grid grid_;
  PackedCoordinates coordinates_;
};

}  // namespace fabricsim
