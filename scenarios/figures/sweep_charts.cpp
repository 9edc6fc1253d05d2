#include "fabricsim/base/error.hpp"
#include "fabricsim/faults/random_faults.hpp"
#include "fabricsim/scenarios/figures/chart_kinds.hpp"
#include "fabricsim/scenarios/figures/curve_sorter.hpp"

namespace fabricsim {
namespace {

constexpr double percent = 100;

/// The columns that one chart of a sweep shows.
struct Quantity {
  ChartAxis axis;
  std::string column;
  /// The start of the names of its _low, _high and _exact columns.
  std::string prefix;
  bool isShare = false;
};

bool killsSwitches(const ResultsFile& results) {
  const std::string& kind = results.text(results.records().front(), "fault_kind");
  return withErrorPlace(results.name() + ": fault_kind",
                        [&] { return faultKinds().parse(kind) == FaultKind::Switches; });
}

double faultPercent(const ResultsFile& results, const CsvRecord& row) {
  return percent * results.number(row, "fault_rate", 1);
}

Chart sweepChart(const ResultsFile& results, const Quantity& quantity, int leastDelivered) {
  const CurveSorter sorter(results);
  if (sorter.varies("fault_kind")) {
    throw InputError("{}: it mixes switch and link faults; plot each kind from a file of its own",
                     results.name());
  }
  Chart chart{{killsSwitches(results) ? "Faulty switches (%)" : "Faulty links (%)"}};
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
    curveLike(panel, {sorter.curveLabel(row)});
    const std::optional<double> y = value(quantity.column);
    if (y && (quantity.isShare || results.number(row, "delivered") >= leastDelivered)) {
      sorter.addMeasured(
          panel, row, {x, *y, value(quantity.prefix + "_low"), value(quantity.prefix + "_high")});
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
  for (const CsvRecord& row : results.records()) {
    const std::optional<double> faulty = results.maybeNumber(row, "endpoint_faulty_ratio", 1);
    if (faulty && killsSwitches(results)) {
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
