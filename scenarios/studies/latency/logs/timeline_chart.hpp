#pragma once

#include <vector>

#include "fabricsim/reports/figures/chart_kind.hpp"
#include "fabricsim/reports/tables/column.hpp"

namespace fabricsim {

/// The columns that a time series shares with its chart, beyond those of the latency study.
namespace series_columns {
inline constexpr NumberColumn windowStart{"window_start"};
inline constexpr NumberColumn windowCycles{"window_cycles"};
inline constexpr NumberColumn deadSwitches{"dead_switches"};
inline constexpr NumberColumn deadLinks{"dead_links"};
}  // namespace series_columns

Chart timelineChart(const ResultsFile& results, const ChartSettings& settings);

std::vector<ChartKind> seriesCharts();

}  // namespace fabricsim
