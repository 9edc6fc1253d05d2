#pragma once

#include <optional>
#include <vector>

#include "fabricsim/topologies/families/grid.hpp"
#include "fabricsim/topologies/graph/graph_plan.hpp"

// How grids are put together, taken apart, mapped onto themselves and toured.

namespace fabricsim {

/// Switches in a row, with a node on each. Both throw an InputError for a side below 1.
GraphPlan linePlan(std::int64_t side);
/// As in a torus, a side of 2 has one link and a side of 1 has none.
GraphPlan ringPlan(std::int64_t side);

/// A switch for each pair of switches, with a node on each, and `first` varying fastest in its id.
/// Two are linked where they agree in one factor and are linked in the other. So rings multiply to
/// a torus, and lines to a mesh. Throws an InputError past the size limits.
GraphPlan cartesianProduct(const GraphPlan& first, const GraphPlan& second);

struct SubGrid {
  /// Of the same kind, with the axes that are left free.
  Grid grid;
  /// The switch of the whole grid that each of its own is.
  IdVector<SwitchId, SwitchId> members;
};

/// `fixed` has a coordinate, or nothing, for each of the grid's sides. Throws an InputError else.
SubGrid subGrid(const Grid& grid, const std::vector<std::optional<int>>& fixed);

/// The shift of all coordinates that takes one switch to another, and every link to a link.
class Translation {
 public:
  /// The grid must outlive it. Throws an InputError for a shift along a line, which has ends.
  Translation(const Grid& grid, SwitchId from, SwitchId to);

  SwitchId operator()(SwitchId id) const;

 private:
  const Grid* grid_;
  /// For each of the grid's axes().
  std::vector<int> shifts_;
};

/// Every switch once, each linked to the next.
struct Tour {
  std::vector<SwitchId> switches;
  /// Whether there are three or more, and the last is linked to the first.
  bool isCycle = false;
};

/// A Hamiltonian cycle from switch 0, or a Hamiltonian path where the grid has no such cycle.
Tour hamiltonianTour(const Grid& grid);

}  // namespace fabricsim
