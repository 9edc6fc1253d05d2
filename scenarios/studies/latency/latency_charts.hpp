#pragma once

#include <vector>

#include "fabricsim/reports/figures/chart_kind.hpp"
#include "fabricsim/reports/tables/column.hpp"

namespace fabricsim {

/// The columns that the studies under load share with their charts.
namespace load_columns {
inline constexpr TextColumn traffic{"traffic"};
inline constexpr NumberColumn load{"load"};
inline constexpr TextColumn status{"status"};
inline constexpr EstimateColumns accepted{{"accepted"}, {"accepted_low"}, {"accepted_high"}};
inline constexpr EstimateColumns deliveredRatio{
    {"delivered_ratio", 1}, {"delivered_ratio_low", 1}, {"delivered_ratio_high", 1}};
inline constexpr EstimateColumns latency{{"latency"}, {"latency_low"}, {"latency_high"}};
inline constexpr OptionalColumn zeroLoadLatency{"zero_load_latency"};
inline constexpr OptionalColumn throughputBound{"throughput_bound"};
inline constexpr OptionalColumn idealHigh{"ideal_high"};
inline constexpr NumberColumn measured{"measured"};
inline constexpr NumberColumn lostInFlight{"lost_in_flight"};
inline constexpr TruthColumn converged{"converged"};
inline constexpr OptionalColumn saturationLoad{"saturation_load"};
inline constexpr EstimateColumns saturationMean{
    {"saturation_mean"}, {"saturation_mean_low"}, {"saturation_mean_high"}};
inline constexpr EstimateColumns saturationAccepted{
    {"saturation_accepted"}, {"saturation_accepted_low"}, {"saturation_accepted_high"}};
}  // namespace load_columns

inline ChartAxis offeredAxis() { return {"Offered load (flits/node/cycle)", 0}; }
inline ChartAxis latencyAxis() { return {"Mean latency (cycles)", 0}; }
inline ChartAxis deliveredAxis() { return shareAxis("Delivered share (%)"); }
inline ChartAxis saturationAxis() { return {"Saturation load\n(flits/node/cycle)", 0}; }

Chart latencyChart(const ResultsFile& results, const ChartSettings& settings);
Chart throughputChart(const ResultsFile& results, const ChartSettings& settings);
Chart faultCostChart(const ResultsFile& results, const ChartSettings& settings);

std::vector<ChartKind> latencyCharts();

}  // namespace fabricsim
