#pragma once

#include "fabricsim/reports/figures/drawing.hpp"

namespace fabricsim {

/// Whether lines between its switches would be too many to follow.
bool isTangled(const Topology& topology);

/// A row and a column for each switch, ordered by level, with the nodes folded into their switches.
/// Where the switches are many, each row stands for a group or a run of them. A cell shows the
/// links from its row to its column: their number, or with heat their busiest channel.
std::string matrixDot(const FaultSet& faults, const Heat* heat);

}  // namespace fabricsim
