#pragma once

#include <optional>

#include "fabricsim/sim/programs/lattice/layout.hpp"

namespace fabricsim {

/// One way to divide a machine among a lattice's axes. The factors are the sides of a fixed grid,
/// or the prime factors of the number of nodes, and each axis gets the product of some of them.
struct FactorAssignment {
  Layout layout;
  /// For each lattice axis, the places of its factors in the list, in rising order.
  std::vector<std::vector<int>> factorsOf;
};

struct AssignmentRules {
  /// Whether an axis may take more than one factor.
  bool folds = true;
  /// The only node grid allowed.
  std::optional<Shape> grid;
  std::size_t count = 1;
};

/// The best assignments with different node grids, over all that divide the lattice: by least
/// surface, then by fewest split axes, and then by the smallest grid read from axis 0. Factors of 1
/// go to no axis.
std::vector<FactorAssignment> bestFactorAssignments(const Shape& lattice, const Shape& factors,
                                                    const AssignmentRules& rules);

/// In rising order, with repeats.
Shape primeFactors(std::int64_t number);

/// The node counts nearest below and above `nodes` on which the lattice can be laid out.
Shape nearestNodeCounts(const Shape& lattice, std::int64_t nodes);

}  // namespace fabricsim
