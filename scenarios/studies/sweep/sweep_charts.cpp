#include "fabricsim/scenarios/studies/sweep/sweep_charts.hpp"

#include "fabricsim/reports/figures/column_chart.hpp"
#include "fabricsim/reports/figures/curve_sorter.hpp"
#include "fabricsim/reports/figures/fault_axis.hpp"

namespace fabricsim {
namespace {

/// The columns that one chart of a sweep shows.
struct Quantity {
  ChartAxis axis;
  EstimateColumns measured;
  std::optional<OptionalColumn> exact;
  bool isShare = false;
};

Chart sweepChart(const ResultsFile& results, const Quantity& quantity, int leastDelivered) {
  const CurveSorter sorter(results);
  Chart chart{faultAxis(results)};
  for (const CsvRecord& row : results.records()) {
    const double scale = quantity.isShare ? percent : 1;
    const double x = faultPercent(results, row);
    Panel& panel = panelTitled(chart, sorter.panelTitle(row), quantity.axis);
    Curve& curve = curveLike(panel, {sorter.curveLabel(row)});
    const std::optional<ChartPoint> point = estimateAt(x, results, row, quantity.measured, scale);
    if (point && (quantity.isShare || results.read(row, columns::delivered) >= leastDelivered)) {
      sorter.addMeasured(curve, row, *point);
    }
    if (const auto exact = quantity.exact ? results.read(row, *quantity.exact) : std::nullopt) {
      addPoint(curveLike(panel, {"exact", Curve::Kind::Exact, {}, sorter.curveLabel(row)}),
               {x, scale * *exact});
    }
  }
  return chart;
}

}  // namespace

Chart successChart(const ResultsFile& results, const ChartSettings& /*settings*/) {
  const ChartAxis axis = shareAxis("Successful routing ratio (%)");
  Chart chart =
      sweepChart(results, {axis, sweep_columns::success, sweep_columns::successExact, true}, 0);
  const CurveSorter sorter(results);
  const bool killsSwitches = faultKindOf(results) != FaultKind::Links;
  for (const CsvRecord& row : results.records()) {
    const std::optional<double> faulty = results.read(row, sweep_columns::endpointFaulty);
    if (faulty && killsSwitches) {
      // All routers meet the same faults and pairs, so a network has one such curve.
      const Curve endpoints{
          "S/D switch faulty", Curve::Kind::Reference, {}, results.read(row, columns::topology)};
      addPoint(curveLike(panelTitled(chart, sorter.panelTitle(row), axis), endpoints),
               {faultPercent(results, row), percent * *faulty});
    }
  }
  return chart;
}

Chart pathLengthChart(const ResultsFile& results, const ChartSettings& settings) {
  return sweepChart(
      results,
      {{"Mean path length (links)", 0}, sweep_columns::pathLength, sweep_columns::pathLengthExact},
      settings.leastDelivered);
}

Chart stretchChart(const ResultsFile& results, const ChartSettings& settings) {
  return sweepChart(results, {{"Stretch (length / healthy length)"}, sweep_columns::stretch},
                    settings.leastDelivered);
}

std::vector<ChartKind> sweepCharts() {
  const std::string enough = "a point with at least --min-delivered packets";
  return withSettingCharts({{.name = "success",
                             .study = "sweep",
                             .mark = std::string(sweep_columns::success.value),
                             .make = successChart,
                             .needs = "a success ratio"},
                            {.name = "path-length",
                             .study = "sweep",
                             .mark = std::string(sweep_columns::pathLength.value),
                             .make = pathLengthChart,
                             .needs = enough,
                             .showsMeans = true},
                            {.name = "stretch",
                             .study = "sweep",
                             .mark = std::string(sweep_columns::stretch.value),
                             .make = stretchChart,
                             .needs = enough,
                             .showsMeans = true}},
                           {sweep_columns::success.value});
}

}  // namespace fabricsim
