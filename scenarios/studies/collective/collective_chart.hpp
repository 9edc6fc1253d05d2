#pragma once

#include <vector>

#include "fabricsim/reports/figures/chart_kind.hpp"
#include "fabricsim/reports/tables/column.hpp"

namespace fabricsim {

/// The columns that the collective study shares with its chart.
namespace collective_columns {
inline constexpr TextColumn collective{"collective"};
inline constexpr TextColumn algorithm{"algorithm"};
inline constexpr NumberColumn bytes{"bytes"};
inline constexpr OptionalColumn cycles{"cycles"};
inline constexpr NumberColumn lowerBound{"lower_bound"};
}  // namespace collective_columns

Chart collectiveChart(const ResultsFile& results, const ChartSettings& settings);

std::vector<ChartKind> collectiveCharts();

}  // namespace fabricsim
