#pragma once

#include <optional>

#include "fabricsim/sim/lattice/layout.hpp"

namespace fabricsim {

/// A way to deal some factors out to a lattice's axes.
struct Dealing {
  Layout layout;
  /// For each lattice axis, the places of its factors in the list, in rising order.
  std::vector<std::vector<int>> factorsOf;
};

struct DealingRules {
  /// Whether an axis may take more than one factor.
  bool folds = true;
  /// The only node grid allowed.
  std::optional<Shape> grid;
  std::size_t count = 1;
};

/// The best dealings with different node grids, over all that divide the lattice: by least surface,
/// then by fewest split axes, and then by the smallest grid read from axis 0. Factors of 1 go to no
/// axis.
std::vector<Dealing> bestDealings(const Shape& lattice, const Shape& factors,
                                  const DealingRules& rules);

/// In rising order, with repeats.
Shape primeFactors(std::int64_t number);

/// The node counts nearest below and above `nodes` on which the lattice can be laid out.
Shape nearestNodeCounts(const Shape& lattice, std::int64_t nodes);

}  // namespace fabricsim
