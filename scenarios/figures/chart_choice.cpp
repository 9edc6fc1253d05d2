#include "fabricsim/scenarios/figures/chart_choice.hpp"

#include <algorithm>

namespace fabricsim {

void ChartChoice::declare(OptionSet& options) {
  std::vector<std::pair<std::string, std::string>> names;
  for (const ChartKind& kind : kinds_) {
    names.emplace_back(kind.name, kind.name);
  }
  options.add("figures", "The figures to draw; else all", chosen_, listOf(oneOf(names)));
  if (std::ranges::any_of(kinds_, &ChartKind::showsMeans)) {
    options.add("min-delivered", "Leave a mean over fewer delivered packets out of the figures",
                settings_.leastDelivered, integerIn(1, 1'000'000'000));
  }
}

std::vector<NamedChart> ChartChoice::chartsOf(const ResultsFile& results) const {
  std::vector<NamedChart> charts;
  for (const ChartKind& kind : kinds_) {
    const bool wanted = chosen_.empty() || std::ranges::find(chosen_, kind.name) != chosen_.end();
    if (wanted && results.has(kind.mark)) {
      if (Chart chart = kind.make(results, settings_); !chart.panels.empty()) {
        charts.push_back({kind.name, std::move(chart)});
      }
    }
  }
  return charts;
}

}  // namespace fabricsim
