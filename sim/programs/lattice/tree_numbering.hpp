#pragma once

#include "fabricsim/sim/programs/lattice/lattice_plan.hpp"

namespace fabricsim {

/// Numbers a node grid so that each subtree holds a block of it with little traffic out. The block
/// grows by one prime factor at a time, along the axis where that keeps the most sites inside.
PhysicalGrid::Digits digitsForTree(const Layout& layout, int arity);

}  // namespace fabricsim
