#pragma once

#include <span>

#include "fabricsim/reports/figures/output_place.hpp"
#include "fabricsim/scenarios/studies/latency/load_summary.hpp"

namespace fabricsim {

/// For each stable point, the share of its packets that take at least each latency.
void writeDistributions(std::span<const LoadSummary> summaries, const OutputPlace& place);

}  // namespace fabricsim
