#pragma once

#include "fabricsim/reports/figures/chart_kind.hpp"

namespace fabricsim {

/// For the results of an experiment: makes the chart of each combination of its settings, and lays
/// them over each other. Where that would put too many curves in a panel, each combination gets
/// panels of its own. It is empty if they are too many for that too.
Chart overlaidChart(const ChartKind& kind, const ResultsFile& results,
                    const ChartSettings& settings);

}  // namespace fabricsim
