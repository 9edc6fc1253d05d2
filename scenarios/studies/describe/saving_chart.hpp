#pragma once

#include <vector>

#include "fabricsim/reports/figures/chart_kind.hpp"
#include "fabricsim/reports/tables/column.hpp"

namespace fabricsim {

/// The columns that the describe study shares with its chart.
namespace describe_columns {
inline constexpr NumberColumn switches{"switches"};
inline constexpr NumberColumn links{"links"};
inline constexpr NumberColumn meanHops{"mean_hops"};
}  // namespace describe_columns

Chart savingChart(const ResultsFile& results, const ChartSettings& settings);

std::vector<ChartKind> describeCharts();

}  // namespace fabricsim
