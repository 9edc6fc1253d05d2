#include "fabricsim/scenarios/figures/chart_kinds.hpp"
#include "fabricsim/scenarios/figures/curve_sorter.hpp"
#include "fabricsim/scenarios/figures/fault_axis.hpp"

namespace fabricsim {
namespace {

/// The columns that one chart of a sweep shows.
struct Quantity {
  ChartAxis axis;
  std::string column;
  /// The start of the names of its _low, _high and _exact columns.
  std::string prefix;
  bool isShare = false;
};

Chart sweepChart(const ResultsFile& results, const Quantity& quantity, int leastDelivered) {
  const CurveSorter sorter(results);
  Chart chart{faultAxis(results)};
  for (const CsvRecord& row : results.records()) {
    const auto value = [&](const std::string& column) {
      if (!quantity.isShare) {
        return results.maybeNumber(row, column);
      }
      const std::optional<double> fraction = results.maybeNumber(row, column, 1);
      return fraction ? std::optional(percent * *fraction) : std::nullopt;
    };
    const double x = faultPercent(results, row);
    Panel& panel = panelTitled(chart, sorter.panelTitle(row), quantity.axis);
    Curve& curve = curveLike(panel, {sorter.curveLabel(row)});
    const std::optional<double> y = value(quantity.column);
    if (y && (quantity.isShare || results.number(row, "delivered") >= leastDelivered)) {
      sorter.addMeasured(
          curve, row, {x, *y, value(quantity.prefix + "_low"), value(quantity.prefix + "_high")});
    }
    if (const std::optional<double> exact = value(quantity.prefix + "_exact")) {
      addPoint(curveLike(panel, {"exact", Curve::Kind::Exact, {}, sorter.curveLabel(row)}),
               {x, *exact});
    }
  }
  return chart;
}

}  // namespace

Chart successChart(const ResultsFile& results, const ChartSettings& /*settings*/) {
  const ChartAxis axis{"Successful routing ratio (%)", 0, percent};
  Chart chart = sweepChart(results, {axis, "success_ratio", "success", true}, 0);
  const CurveSorter sorter(results);
  const bool killsSwitches = faultKindOf(results) == FaultKind::Switches;
  for (const CsvRecord& row : results.records()) {
    const std::optional<double> faulty = results.maybeNumber(row, "endpoint_faulty_ratio", 1);
    if (faulty && killsSwitches) {
      // All routers meet the same faults and pairs, so a network has one such curve.
      const Curve endpoints{
          "S/D switch faulty", Curve::Kind::Reference, {}, results.text(row, "topology")};
      addPoint(curveLike(panelTitled(chart, sorter.panelTitle(row), axis), endpoints),
               {faultPercent(results, row), percent * *faulty});
    }
  }
  return chart;
}

Chart pathLengthChart(const ResultsFile& results, const ChartSettings& settings) {
  return sweepChart(results, {{"Mean path length (links)", 0}, "path_length", "path_length"},
                    settings.leastDelivered);
}

Chart stretchChart(const ResultsFile& results, const ChartSettings& settings) {
  return sweepChart(results, {{"Stretch (length / healthy length)"}, "stretch", "stretch"},
                    settings.leastDelivered);
}

}  // namespace fabricsim
