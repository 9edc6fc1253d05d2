#include "fabricsim/scenarios/studies/bounds/ceiling_charts.hpp"

#include <cmath>

#include "fabricsim/reports/figures/column_chart.hpp"
#include "fabricsim/reports/figures/curve_namer.hpp"
#include "fabricsim/scenarios/studies/latency/load_rows.hpp"

namespace fabricsim {
namespace {

/// Sorts rows into a curve for each network and router, each with its ceiling.
class CeilingRows final : public LoadRows {
 public:
  explicit CeilingRows(const ResultsFile& results)
      : LoadRows(results),
        namer_(results.records(), {CurveNamer::column(results, load_columns::traffic),
                                   CurveNamer::column(results, columns::topology),
                                   CurveNamer::column(results, columns::router)}),
        sharesCeiling_(!sorter_.comparesNetworks() &&
                       results.read(results.records().front(), load_columns::traffic) !=
                           "worst-case") {}

  bool hasSeveralRates() const { return sorter_.varies(columns::faultRate); }

  std::string title(const CsvRecord& row) const override { return namer_.title(row); }
  std::string label(const CsvRecord& row) const override { return namer_.label(row); }

  Curve& ceiling(Panel& panel, const CsvRecord& row) const {
    // A wide line stays visible behind a router that reaches it.
    return curveLike(panel, sharesCeiling_ ? Curve{"ideal", Curve::Kind::Exact}
                                           : Curve{"ideal", Curve::Kind::Bound, {}, label(row)});
  }

 private:
  CurveNamer namer_;
  bool sharesCeiling_;
};

/// Dropping packets relieves a network, so where any are dropped a second panel shows how many.
Chart againstFaults(const ResultsFile& results, const ChartAxis& axis, const EstimateColumns& load,
                    OptionalColumn ceiling) {
  const CeilingRows rows(results);
  if (!rows.hasSeveralRates()) {
    return {};
  }
  Chart chart{faultAxis(results)};
  for (const CsvRecord& row : results.records()) {
    const double x = faultPercent(results, row);
    Panel& panel = panelTitled(chart, rows.title(row), axis);
    rows.add(panel, row, x, load);
    if (const std::optional<double> ideal = results.read(row, ceiling)) {
      addPoint(rows.ceiling(panel, row), {x, *ideal});
    }
    if (rows.dropsAny()) {
      rows.add(panelTitled(chart, rows.title(row), deliveredAxis()), row, x,
               load_columns::deliveredRatio, percent);
    }
  }
  return chart;
}

Chart boundChart(const ResultsFile& results, const ChartSettings& /*settings*/) {
  return againstFaults(results, {"Delivered at the bound\n(flits/node/cycle)", 0},
                       ceiling_columns::deliveredBound, ceiling_columns::deliveredIdeal);
}

Chart saturationChart(const ResultsFile& results, const ChartSettings& /*settings*/) {
  return againstFaults(results, saturationAxis(), load_columns::saturationMean,
                       load_columns::idealHigh);
}

Chart costChart(const ResultsFile& results, const ChartSettings& /*settings*/) {
  const CeilingRows rows(results);
  Chart chart{{"Switch ports per node", 0}};
  for (const CsvRecord& row : results.records()) {
    const double x = results.read(row, ceiling_columns::ports) /
                     std::max(1.0, results.read(row, columns::nodes));
    Panel& panel = panelTitled(chart, rows.titleAtRate(row), saturationAxis());
    chart.x.most = std::max(chart.x.most.value_or(0), 1.05 * x);
    rows.add(panel, row, x, load_columns::saturationMean);
    const std::optional<double> load = results.read(row, load_columns::saturationMean.value);
    if (const std::optional<double> ideal = results.read(row, load_columns::idealHigh);
        load && ideal) {
      Curve& headroom = rows.ceiling(panel, row);
      headroom.label = "gap to the ideal";
      headroom.points = {{x, *load}, {x, *ideal}};
    }
  }
  return chart;
}

/// The axis ends at a few times the lowest latencies, so that the knees do not flatten the rest.
Chart curvesChart(const ResultsFile& results, const ChartSettings& /*settings*/) {
  const CeilingRows rows(results);
  ChartAxis axis = latencyAxis();
  for (const CsvRecord& row : results.records()) {
    const double alone = results.read(row, load_columns::zeroLoadLatency).value_or(0);
    axis.to = std::max(axis.to.value_or(0), 50 * std::ceil(5 * alone / 50));
  }
  Chart chart{offeredAxis()};
  for (const CsvRecord& row : results.records()) {
    Panel& panel = panelTitled(chart, rows.titleAtRate(row), axis);
    rows.riseIfSaturated(panel, row);
    rows.addLatency(panel, row, rows.load(row));
    if (const std::optional<double> ideal = results.read(row, load_columns::idealHigh)) {
      rows.ceiling(panel, row).points = {{*ideal, 0}, {*ideal, *axis.to}};
    }
  }
  return chart;
}

}  // namespace

std::vector<ChartKind> boundsCharts() {
  return withSettingCharts({{.name = "faults",
                             .study = "bounds",
                             .mark = std::string(ceiling_columns::idealLow),
                             .make = boundChart,
                             .needs = "several fault rates",
                             .occasional = true}},
                           {load_columns::throughputBound});
}

std::vector<ChartKind> compareCharts() {
  const std::string mark(ceiling_columns::crosspoints);
  std::vector<ChartKind> kinds = withSettingCharts({{.name = "faults",
                                                     .study = "compare",
                                                     .mark = mark,
                                                     .make = saturationChart,
                                                     .needs = "several fault rates",
                                                     .occasional = true},
                                                    {.name = "cost",
                                                     .study = "compare",
                                                     .mark = mark,
                                                     .make = costChart,
                                                     .needs = "a saturation load"}},
                                                   {load_columns::saturationMean.value});
  kinds.insert(kinds.begin(), {.name = "latency",
                               .study = "compare",
                               .mark = std::string(ceiling_columns::shareOfIdeal),
                               .make = curvesChart,
                               .needs = "a stable load"});
  return kinds;
}

}  // namespace fabricsim
