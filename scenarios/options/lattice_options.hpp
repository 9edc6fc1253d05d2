#pragma once

#include "fabricsim/base/options.hpp"
#include "fabricsim/reports/tables/table.hpp"
#include "fabricsim/sim/programs/lattice/lattice_plan.hpp"

namespace fabricsim {

/// Such as 4x8x12x16.
ValueKind<Shape> shapes();

/// A lattice, and what the user wants of its layout.
struct LatticeOptions {
  void declare(OptionSet& options);
  /// One for each ordering. Throws an InputError without a lattice.
  std::vector<LatticeRequest> wishes() const;

  std::optional<Shape> lattice;
  std::optional<Shape> grid;
  /// An empty one stands for the automatic choice.
  std::vector<std::optional<Shape>> orderings{std::nullopt};
};

/// As in "1,0,2,3" or "auto".
std::string orderingText(const std::optional<Shape>& ordering);

/// The columns that tell of a plan.
Row planFields(const LatticePlan& plan);

/// Tells the user if folding would give less surface.
void noteSmallerFolded(const MachineShape& machine, const LatticeRequest& request);

}  // namespace fabricsim
