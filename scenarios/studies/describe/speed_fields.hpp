#pragma once

#include "fabricsim/faults/fault_set.hpp"
#include "fabricsim/reports/tables/table.hpp"

namespace fabricsim {

/// Whether its links may have speeds, or other rates than 1. It builds no network.
bool mayHaveSpeeds(const Topology& topology);

/// How many live links have each speed, and those that are slower than most comparable links.
Row speedFields(const FaultSet& faults);

}  // namespace fabricsim
