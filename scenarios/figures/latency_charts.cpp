#include <set>

#include "fabricsim/scenarios/figures/chart_kinds.hpp"
#include "fabricsim/scenarios/figures/curve_sorter.hpp"
#include "fabricsim/scenarios/figures/fault_axis.hpp"
#include "fabricsim/sim/load/load_result.hpp"
#include "fabricsim/sim/traffic/traffic_registry.hpp"

namespace fabricsim {
namespace {

ChartAxis offeredAxis() { return {"Offered load (flits/node/cycle)", 0}; }
ChartAxis acceptedAxis() { return {"Accepted load\n(flits/node/cycle)", 0}; }
ChartAxis latencyAxis() { return {"Mean latency (cycles)", 0}; }
ChartAxis deliveredAxis() { return {"Delivered share (%)", 0, percent}; }

/// The rows of a latency study, as its charts need them.
class LoadRows {
 public:
  LoadRows(const ResultsFile& results, const ChartSettings& settings)
      : results_(results), sorter_(results), leastDelivered_(settings.leastDelivered) {
    for (const CsvRecord& row : results.records()) {
      loads_.insert(load(row));
      rates_.insert(faultPercent(results, row));
      dropsAny_ = dropsAny_ || results.maybeNumber(row, "delivered_ratio", 1).value_or(1) < 1;
    }
    severalRouters_ = sorter_.varies("router");
    for (const CsvRecord& row : results.records()) {
      if (results.text(row, "status") == statusName(LoadStatus::Deadlock)) {
        deadlocking_.insert(nameOf(row));
      }
    }
  }

  bool searched() const { return results_.has("saturation_load"); }
  /// A chart against the load has a panel for each fault rate, so it suits more loads than rates.
  bool suitsLoadAxis() const {
    return !searched() && loads_.size() >= rates_.size() &&
           results_.text(results_.records().front(), "traffic") != traceTrafficName;
  }
  bool suitsFaultAxis() const { return rates_.size() > 1; }
  bool dropsAny() const { return dropsAny_; }
  double greatestLoad() const { return *loads_.rbegin(); }

  double load(const CsvRecord& row) const { return results_.number(row, "load"); }
  bool hasLatency(const CsvRecord& row) const {
    return results_.maybeNumber(row, "latency") &&
           results_.number(row, "measured") >= leastDelivered_;
  }

  /// What all curves of a panel share.
  std::string commonTitle(const CsvRecord& row) const {
    return (sorter_.comparesNetworks() && severalRouters_ ? "" : sorter_.panelTitle(row) + ", ") +
           results_.text(row, "traffic");
  }
  std::string titleAtRate(const CsvRecord& row) const {
    const double rate = faultPercent(results_, row);
    return commonTitle(row) + (rate > 0 ? fmt::format(", {:g}% faulty", rate) : "");
  }
  /// Deadlocked points cannot be drawn, so the legend tells why a curve has gaps.
  std::string label(const CsvRecord& row) const {
    return nameOf(row) + (deadlocking_.contains(nameOf(row)) ? " (deadlocks)" : "");
  }

  /// Adds the column's value, if it has one, with its interval.
  void add(Panel& panel, const CsvRecord& row, double x, const std::string& column,
           double scale = 1) const {
    const auto value = [&](const std::string& name) {
      const std::optional<double> number = results_.maybeNumber(row, name);
      return number ? std::optional(scale * *number) : std::nullopt;
    };
    Curve& curve = curveLike(panel, {label(row)});
    if (const std::optional<double> y = value(column)) {
      sorter_.addMeasured(curve, row, {x, *y, value(column + "_low"), value(column + "_high")});
    }
  }

  Curve& bound(Panel& panel, const CsvRecord& row, const std::string& name) const {
    return curveLike(panel, {name, Curve::Kind::Bound, {}, label(row)});
  }

 private:
  std::string nameOf(const CsvRecord& row) const {
    const bool both = sorter_.comparesNetworks() && severalRouters_;
    return sorter_.curveLabel(row) + (both ? " " + results_.text(row, "router") : "");
  }

  const ResultsFile& results_;
  CurveSorter sorter_;
  int leastDelivered_;
  std::set<double> loads_;
  std::set<double> rates_;
  std::set<std::string> deadlocking_;
  bool dropsAny_ = false;
  bool severalRouters_ = false;
};

}  // namespace

Chart latencyChart(const ResultsFile& results, const ChartSettings& settings) {
  const LoadRows rows(results, settings);
  double top = 0;
  for (const CsvRecord& row : results.records()) {
    top = rows.hasLatency(row) ? std::max(top, results.number(row, "latency")) : top;
  }
  if (!rows.suitsLoadAxis() || top == 0) {
    return {};
  }
  Chart chart{offeredAxis()};
  for (const CsvRecord& row : results.records()) {
    Panel& panel = panelTitled(chart, rows.titleAtRate(row), latencyAxis());
    curveLike(panel, {rows.label(row)});
    if (rows.hasLatency(row)) {
      rows.add(panel, row, rows.load(row), "latency");
    }
    const std::optional<double> floor = results.maybeNumber(row, "zero_load_latency");
    if (const auto limit = results.maybeNumber(row, "throughput_bound"); floor && limit) {
      // The two bounds form the corner that the curve must stay within.
      rows.bound(panel, row, "bounds").points = {
          {0, *floor}, {*limit, *floor}, {*limit, std::max(top, 1.2 * *floor)}};
    }
    // Dropping far packets lowers the mean, so the share that arrives stands beside it.
    if (rows.dropsAny()) {
      rows.add(panelTitled(chart, rows.titleAtRate(row), deliveredAxis()), row, rows.load(row),
               "delivered_ratio", percent);
    }
  }
  return chart;
}

Chart throughputChart(const ResultsFile& results, const ChartSettings& settings) {
  const LoadRows rows(results, settings);
  Chart chart{offeredAxis()};
  for (const CsvRecord& row : results.records()) {
    if (!rows.suitsLoadAxis()) {
      break;
    }
    Panel& panel = panelTitled(chart, rows.titleAtRate(row), acceptedAxis());
    rows.add(panel, row, rows.load(row), "accepted");
    if (const std::optional<double> limit = results.maybeNumber(row, "throughput_bound")) {
      const double knee = std::min(*limit, rows.greatestLoad());
      const double most = knee * results.maybeNumber(row, "delivered_ratio", 1).value_or(1);
      Curve& bound = rows.bound(panel, row, "throughput bound");
      if (bound.points.empty()) {
        bound.points = {{0, 0}, {knee, most}, {rows.greatestLoad(), most}};
      }
    }
  }
  return chart;
}

Chart faultCostChart(const ResultsFile& results, const ChartSettings& settings) {
  const LoadRows rows(results, settings);
  if (!rows.suitsFaultAxis()) {
    return {};
  }
  Chart chart{faultAxis(results)};
  for (const CsvRecord& row : results.records()) {
    const double x = faultPercent(results, row);
    const std::string title =
        rows.commonTitle(row) + (rows.searched() ? "" : fmt::format(", load {:g}", rows.load(row)));
    if (!rows.searched() && rows.hasLatency(row)) {
      rows.add(panelTitled(chart, title, latencyAxis()), row, x, "latency");
    }
    if (rows.searched() || rows.hasLatency(row)) {
      rows.add(panelTitled(chart, title, deliveredAxis()), row, x, "delivered_ratio", percent);
    }
    if (rows.searched()) {
      const ChartAxis axis{"Highest stable load\n(flits/node/cycle)", 0};
      rows.add(panelTitled(chart, title, axis), row, x, "saturation_load");
    }
    if (rows.searched() || rows.load(row) == rows.greatestLoad()) {
      rows.add(panelTitled(chart, title, acceptedAxis()), row, x, "accepted");
    }
  }
  return chart;
}

}  // namespace fabricsim
