#include "fabricsim/scenarios/studies/latency/latency_charts.hpp"

#include <set>

#include "fabricsim/reports/figures/column_chart.hpp"
#include "fabricsim/scenarios/studies/latency/load_rows.hpp"
#include "fabricsim/sim/traffic/traffic_registry.hpp"

namespace fabricsim {
namespace {

ChartAxis acceptedAxis() { return {"Accepted load\n(flits/node/cycle)", 0}; }

/// The rows of a latency study, as its charts need them.
class LatencyRows final : public LoadRows {
 public:
  LatencyRows(const ResultsFile& results, const ChartSettings& settings)
      : LoadRows(results),
        leastDelivered_(settings.leastDelivered),
        severalRouters_(sorter_.varies(columns::router)) {
    for (const CsvRecord& row : results.records()) {
      loads_.insert(load(row));
      rates_.insert(faultPercent(results, row));
      if (results.read(row, load_columns::status) == statusName(LoadStatus::Deadlock)) {
        deadlocking_.insert(nameOf(row));
      }
    }
  }

  bool searched() const { return results_.has(load_columns::saturationLoad); }
  /// A chart against the load has a panel for each fault rate, so it suits more loads than rates.
  bool suitsLoadAxis() const {
    return !searched() && loads_.size() >= rates_.size() &&
           results_.read(results_.records().front(), load_columns::traffic) != traceTrafficName;
  }
  bool suitsFaultAxis() const { return rates_.size() > 1; }
  double greatestLoad() const { return *loads_.rbegin(); }

  bool hasLatency(const CsvRecord& row) const {
    return results_.read(row, load_columns::latency.value) &&
           results_.read(row, load_columns::measured) >= leastDelivered_;
  }

  std::string title(const CsvRecord& row) const override {
    return (sorter_.comparesNetworks() && severalRouters_ ? "" : sorter_.panelTitle(row) + ", ") +
           results_.read(row, load_columns::traffic);
  }
  /// Deadlocked points cannot be drawn, so the legend tells why a curve has gaps.
  std::string label(const CsvRecord& row) const override {
    return nameOf(row) + (deadlocking_.contains(nameOf(row)) ? " (deadlocks)" : "");
  }

  /// Only a legend that names each curve can tell which of them deadlock.
  Curve& measured(Panel& panel, const CsvRecord& row) const override {
    return deadlocking_.empty() ? LoadRows::measured(panel, row) : curveLike(panel, {label(row)});
  }

  Curve& bound(Panel& panel, const CsvRecord& row, const std::string& name) const {
    return curveLike(
        panel,
        {.label = name, .kind = Curve::Kind::Bound, .of = label(row), .stretchesAxes = false});
  }

 private:
  std::string nameOf(const CsvRecord& row) const {
    const bool both = sorter_.comparesNetworks() && severalRouters_;
    return sorter_.curveLabel(row) + (both ? " " + results_.read(row, columns::router) : "");
  }

  int leastDelivered_;
  bool severalRouters_;
  std::set<double> loads_;
  std::set<double> rates_;
  std::set<std::string> deadlocking_;
};

}  // namespace

Chart latencyChart(const ResultsFile& results, const ChartSettings& settings) {
  const LatencyRows rows(results, settings);
  double top = 0;
  for (const CsvRecord& row : results.records()) {
    top =
        rows.hasLatency(row) ? std::max(top, *results.read(row, load_columns::latency.value)) : top;
  }
  if (!rows.suitsLoadAxis() || top == 0) {
    return {};
  }
  Chart chart{offeredAxis()};
  for (const CsvRecord& row : results.records()) {
    Panel& panel = panelTitled(chart, rows.titleAtRate(row), latencyAxis());
    rows.riseIfSaturated(panel, row);
    if (rows.hasLatency(row)) {
      rows.addLatency(panel, row, rows.load(row));
    }
    const std::optional<double> floor = results.read(row, load_columns::zeroLoadLatency);
    if (const auto limit = results.read(row, load_columns::throughputBound); floor && limit) {
      // The two bounds form the corner that the curve must stay within.
      rows.bound(panel, row, "bounds").points = {
          {0, *floor}, {*limit, *floor}, {*limit, std::max(top, 1.2 * *floor)}};
    }
    // Dropping far packets lowers the mean, so the share that arrives stands beside it.
    if (rows.dropsAny()) {
      rows.add(panelTitled(chart, rows.titleAtRate(row), deliveredAxis()), row, rows.load(row),
               load_columns::deliveredRatio, percent);
    }
  }
  cutSteepRises(chart, latencyAxis().label);
  return chart;
}

Chart throughputChart(const ResultsFile& results, const ChartSettings& settings) {
  const LatencyRows rows(results, settings);
  Chart chart{offeredAxis()};
  if (!rows.suitsLoadAxis()) {
    return chart;
  }
  for (const CsvRecord& row : results.records()) {
    Panel& panel = panelTitled(chart, rows.titleAtRate(row), acceptedAxis());
    rows.add(panel, row, rows.load(row), load_columns::accepted);
    if (const std::optional<double> limit = results.read(row, load_columns::throughputBound)) {
      const double knee = std::min(*limit, rows.greatestLoad());
      const double most = knee * results.read(row, load_columns::deliveredRatio.value).value_or(1);
      Curve& bound = rows.bound(panel, row, "throughput bound");
      if (bound.points.empty()) {
        bound.points = {{0, 0}, {knee, most}, {rows.greatestLoad(), most}};
      }
    }
  }
  return chart;
}

Chart faultCostChart(const ResultsFile& results, const ChartSettings& settings) {
  const LatencyRows rows(results, settings);
  if (!rows.suitsFaultAxis()) {
    return {};
  }
  Chart chart{faultAxis(results)};
  for (const CsvRecord& row : results.records()) {
    const double x = faultPercent(results, row);
    const std::string title =
        rows.title(row) + (rows.searched() ? "" : fmt::format(", load {:g}", rows.load(row)));
    const auto add = [&](const ChartAxis& axis, const EstimateColumns& estimate, double scale = 1) {
      rows.add(panelTitled(chart, title, axis), row, x, estimate, scale);
    };
    if (rows.searched()) {
      // Version 0.1.0's results have only the load at which the worst fault set saturates.
      const bool hasMeans = results.has(load_columns::saturationMean.value);
      add({"Delivered at saturation\n(flits/node/cycle)", 0},
          hasMeans ? load_columns::saturationAccepted : load_columns::accepted);
      add(deliveredAxis(), load_columns::deliveredRatio, percent);
      add(saturationAxis(),
          hasMeans ? load_columns::saturationMean : EstimateColumns{load_columns::saturationLoad});
      continue;
    }
    if (rows.hasLatency(row)) {
      rows.addLatency(panelTitled(chart, title, latencyAxis()), row, x);
      add(deliveredAxis(), load_columns::deliveredRatio, percent);
    }
    if (rows.load(row) == rows.greatestLoad()) {
      add(acceptedAxis(), load_columns::accepted);
    }
  }
  return chart;
}

std::vector<ChartKind> latencyCharts() {
  const std::string manyLoads = "a list of --loads, no shorter than that of fault rates";
  std::vector<ChartKind> kinds{
      {
          .name = "latency",

          .make = latencyChart,
          .needs = manyLoads + ", and a point with at least --min-delivered packets that is stable",
          .showsMeans = true,
      },
      {
          .name = "throughput",

          .make = throughputChart,
          .needs = manyLoads,
      },
      {
          .name = "faults",

          .make = faultCostChart,
          .needs = "several fault rates",
          .showsMeans = true,
      }};
  for (ChartKind& kind : kinds) {
    kind.study = "latency";
    kind.mark = load_columns::zeroLoadLatency.name;
    kind.occasional = true;
    kind.rivalMark = load_columns::idealHigh.name;
  }
  return withSettingCharts(kinds,
                           {load_columns::saturationMean.value, load_columns::latency.value});
}

}  // namespace fabricsim
