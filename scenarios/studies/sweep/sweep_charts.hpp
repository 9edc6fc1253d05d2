#pragma once

#include <vector>

#include "fabricsim/reports/figures/chart_kind.hpp"
#include "fabricsim/reports/tables/column.hpp"

namespace fabricsim {

/// The columns that the sweep shares with its charts.
namespace sweep_columns {
inline constexpr EstimateColumns success{
    {"success_ratio", 1}, {"success_low", 1}, {"success_high", 1}};
inline constexpr OptionalColumn successExact{"success_exact", 1};
inline constexpr OptionalColumn endpointFaulty{"endpoint_faulty_ratio", 1};
inline constexpr EstimateColumns pathLength{
    {"path_length"}, {"path_length_low"}, {"path_length_high"}};
inline constexpr OptionalColumn pathLengthExact{"path_length_exact"};
inline constexpr EstimateColumns stretch{{"stretch"}, {"stretch_low"}, {"stretch_high"}};
}  // namespace sweep_columns

Chart successChart(const ResultsFile& results, const ChartSettings& settings);
Chart pathLengthChart(const ResultsFile& results, const ChartSettings& settings);
Chart stretchChart(const ResultsFile& results, const ChartSettings& settings);

std::vector<ChartKind> sweepCharts();

}  // namespace fabricsim
