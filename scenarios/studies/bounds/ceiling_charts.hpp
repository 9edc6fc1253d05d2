#pragma once

#include <vector>

#include "fabricsim/scenarios/studies/latency/latency_charts.hpp"

namespace fabricsim {

/// The columns that `bounds` and `compare` share with their charts.
namespace ceiling_columns {

inline constexpr OptionalColumn idealLow{"ideal_low"};
inline constexpr OptionalColumn deliveredIdeal{"delivered_ideal"};
inline constexpr EstimateColumns deliveredBound{
    {"delivered_bound"}, {"delivered_bound_low"}, {"delivered_bound_high"}};
inline constexpr NumberColumn ports{"ports"};
inline constexpr NumberColumn crosspoints{"crosspoints"};
inline constexpr OptionalColumn shareOfIdeal{"share_of_ideal"};

}  // namespace ceiling_columns

// Each of these figures shows the ideal throughput beside what a router achieves.
std::vector<ChartKind> boundsCharts();
std::vector<ChartKind> compareCharts();

}  // namespace fabricsim
