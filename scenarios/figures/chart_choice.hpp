#pragma once

#include <string>
#include <utility>
#include <vector>

#include "fabricsim/base/options.hpp"
#include "fabricsim/scenarios/figures/chart_kinds.hpp"

namespace fabricsim {

struct NamedChart {
  std::string name;
  Chart chart;
};

/// The user's choice among some kinds of chart.
class ChartChoice {
 public:
  explicit ChartChoice(std::vector<ChartKind> kinds) : kinds_(std::move(kinds)) {}

  bool hasKinds() const { return !kinds_.empty(); }
  void declare(OptionSet& options);

  /// The chosen charts that the results hold something for.
  std::vector<NamedChart> chartsOf(const ResultsFile& results) const;

 private:
  std::vector<ChartKind> kinds_;
  std::vector<std::string> chosen_;
  ChartSettings settings_;
};

}  // namespace fabricsim
