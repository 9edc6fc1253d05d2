#pragma once

#include <vector>

#include "fabricsim/reports/figures/chart_kind.hpp"
#include "fabricsim/reports/tables/column.hpp"

namespace fabricsim {

/// The columns that the reliability study shares with its charts.
namespace reliability_columns {

inline constexpr OptionalColumn faultCount{"fault_counts"};
inline constexpr EstimateColumns connected{
    {"connected_ratio", 1}, {"connected_low", 1}, {"connected_high", 1}};
inline constexpr EstimateColumns largest{
    {"largest_component"}, {"largest_component_low"}, {"largest_component_high"}};
inline constexpr EstimateColumns diameter{
    {"diameter_hops"}, {"diameter_hops_low"}, {"diameter_hops_high"}};
inline constexpr EstimateColumns meanHops{{"mean_hops"}, {"mean_hops_low"}, {"mean_hops_high"}};

}  // namespace reliability_columns

std::vector<ChartKind> reliabilityCharts();

}  // namespace fabricsim
