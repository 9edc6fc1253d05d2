#pragma once

#include <vector>

#include "fabricsim/reports/figures/chart_kind.hpp"
#include "fabricsim/reports/tables/column.hpp"

namespace fabricsim {

/// The columns that the halo study shares with its charts.
namespace halo_columns {
inline constexpr TextColumn lattice{"lattice"};
inline constexpr TextColumn orderingAsked{"ordering_asked"};
inline constexpr NumberColumn siteBytes{"site_bytes"};
inline constexpr EstimateColumns cycles{{"cycles"}, {"cycles_low"}, {"cycles_high"}};
inline constexpr OptionalColumn exchangeCycles{"exchange_cycles"};
}  // namespace halo_columns

Chart haloTimeChart(const ResultsFile& results, const ChartSettings& settings);
Chart scalingChart(const ResultsFile& results, const ChartSettings& settings);
Chart slowdownChart(const ResultsFile& results, const ChartSettings& settings);

std::vector<ChartKind> haloCharts();

}  // namespace fabricsim
