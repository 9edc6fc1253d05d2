#include "fabricsim/scenarios/studies/reliability/reliability_charts.hpp"

#include "fabricsim/reports/figures/column_chart.hpp"
#include "fabricsim/reports/figures/curve_sorter.hpp"
#include "fabricsim/reports/figures/fault_axis.hpp"

namespace fabricsim {
namespace {

/// Calls addPoints(add, row), where add(axis, estimate, scale) puts a point in the panel of that
/// axis.
template <typename AddPoints>
Chart againstFailures(const ResultsFile& results, AddPoints addPoints) {
  const CurveSorter sorter(results);
  Chart chart{results.has(reliability_columns::faultCount) ? faultCountAxis(results)
                                                           : faultAxis(results)};
  for (const CsvRecord& row : results.records()) {
    const double x =
        results.read(row, reliability_columns::faultCount).value_or(faultPercent(results, row));
    const auto add = [&](const ChartAxis& axis, const EstimateColumns& estimate, double scale) {
      Curve& curve =
          curveLike(panelTitled(chart, "", axis), {results.read(row, columns::topology)});
      if (const std::optional<ChartPoint> point = estimateAt(x, results, row, estimate, scale)) {
        sorter.addMeasured(curve, row, *point);
      }
    };
    addPoints(add, row);
  }
  return chart;
}

Chart connectedChart(const ResultsFile& results, const ChartSettings& /*settings*/) {
  return againstFailures(results, [&](const auto& add, const CsvRecord& row) {
    add(shareAxis("Chance of staying connected (%)"), reliability_columns::connected, percent);
    add(shareAxis("Largest component (% of nodes)"), reliability_columns::largest,
        percent / std::max(1.0, results.read(row, columns::nodes)));
  });
}

Chart distancesChart(const ResultsFile& results, const ChartSettings& /*settings*/) {
  return againstFailures(results, [&](const auto& add, const CsvRecord& /*row*/) {
    add({"Diameter (hops)", 0}, reliability_columns::diameter, 1);
    add({"Mean distance (hops)", 0}, reliability_columns::meanHops, 1);
  });
}

}  // namespace

std::vector<ChartKind> reliabilityCharts() {
  const std::string mark(reliability_columns::connected.low);
  return withSettingCharts({{.name = "connected",
                             .study = "reliability",
                             .mark = mark,
                             .make = connectedChart,
                             .needs = "a row"},
                            {.name = "distances",
                             .study = "reliability",
                             .mark = mark,
                             .make = distancesChart,
                             .needs = "distances",
                             .occasional = true}},
                           {reliability_columns::connected.value});
}

}  // namespace fabricsim
