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
      : Graph(hyperXPlan(sides, nodesOnSwitch)), coordinates_(Grid(Grid::Kind::Mesh, sides)) {}

  int hopsBetween(SwitchId from, SwitchId to) const override;
  double distanceTableBytes() const override { return 0; }

 private:
  PackedCoordinates coordinates_;
};

}  // namespace fabricsim
