#pragma once

#include <functional>
#include <string>
#include <vector>

#include "fabricsim/scenarios/figures/chart.hpp"
#include "fabricsim/scenarios/inputs/results_file.hpp"

namespace fabricsim {

struct ChartSettings {
  /// A mean over fewer delivered packets is left out, as noise.
  int leastDelivered = 100;
};

/// A figure that is drawn from a study's CSV, and from nothing else.
struct ChartKind {
  /// Users choose it by this, and it ends the figure's file name.
  std::string name;
  std::string study;
  /// A column that it needs, and that only that study's results have.
  std::string mark;
  /// The chart has no points if the results hold nothing for it.
  std::function<Chart(const ResultsFile&, const ChartSettings&)> make;
  /// What the results must hold for it, as the end of "it needs ...".
  std::string needs;
  bool showsMeans = false;
  /// Whether it suits only some runs of its study, so that its absence needs no word.
  bool occasional = false;
};

std::vector<ChartKind> chartKinds();

Chart successChart(const ResultsFile& results, const ChartSettings& settings);
Chart pathLengthChart(const ResultsFile& results, const ChartSettings& settings);
Chart stretchChart(const ResultsFile& results, const ChartSettings& settings);
Chart latencyChart(const ResultsFile& results, const ChartSettings& settings);
Chart throughputChart(const ResultsFile& results, const ChartSettings& settings);
Chart faultCostChart(const ResultsFile& results, const ChartSettings& settings);
Chart timelineChart(const ResultsFile& results, const ChartSettings& settings);
Chart collectiveChart(const ResultsFile& results, const ChartSettings& settings);
Chart haloTimeChart(const ResultsFile& results, const ChartSettings& settings);
Chart scalingChart(const ResultsFile& results, const ChartSettings& settings);
Chart slowdownChart(const ResultsFile& results, const ChartSettings& settings);
Chart savingChart(const ResultsFile& results, const ChartSettings& settings);

}  // namespace fabricsim
