#pragma once

#include <vector>

#include "fabricsim/reports/figures/chart_kind.hpp"

// The figures of the built-in studies.

namespace fabricsim {

inline constexpr const char* curvesEnding = "-curves.csv";
inline constexpr const char* seriesEnding = "-series.csv";
inline constexpr const char* tailEnding = "-tail.csv";

/// More could not be told apart.
inline constexpr std::size_t maxJobCurves = 12;

std::vector<ChartKind> describeCharts();
std::vector<ChartKind> sweepCharts();
std::vector<ChartKind> reliabilityCharts();
std::vector<ChartKind> latencyCharts();
std::vector<ChartKind> boundsCharts();
std::vector<ChartKind> compareCharts();
std::vector<ChartKind> haloCharts();
std::vector<ChartKind> collectiveCharts();
/// Those of replay and mpi.
std::vector<ChartKind> jobCharts();

ChartKind loadTimelineChart();
ChartKind jobTimelineChart();

}  // namespace fabricsim
