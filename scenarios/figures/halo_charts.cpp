#include <algorithm>

#include "fabricsim/scenarios/figures/chart_kinds.hpp"
#include "fabricsim/scenarios/figures/curve_namer.hpp"
#include "fabricsim/scenarios/figures/curve_sorter.hpp"
#include "fabricsim/scenarios/figures/fault_axis.hpp"

namespace fabricsim {
namespace {

/// Which setting runs along the x axis, and so names no curve.
enum class Along { SiteBytes, Nodes, FaultRate };

CurveNamer namerOf(const ResultsFile& results, Along along) {
  std::vector<CurveNamer::Setting> settings{
      [&](const CsvRecord& row) { return replaceAll(results.text(row, "lattice"), " ", "x"); }};
  if (along != Along::SiteBytes) {
    settings.emplace_back(
        [&](const CsvRecord& row) { return results.text(row, "site_bytes") + " B/site"; });
  }
  if (along != Along::FaultRate) {
    settings.emplace_back(faultSetting(results));
  }
  if (CurveSorter(results).varies("router")) {
    settings.push_back(CurveNamer::column(results, "router"));
  }
  settings.emplace_back([&results, along](const CsvRecord& row) {
    const std::string& name = results.text(row, "topology");
    return along == Along::Nodes ? name.substr(0, name.find(':')) : name;
  });
  if (CurveSorter(results).varies("ordering_asked")) {
    settings.emplace_back(
        [&](const CsvRecord& row) { return "ordering " + results.text(row, "ordering_asked"); });
  }
  return {results.records(), settings};
}

/// The time against x. It has no points unless some curve has two, and none has two at one x.
Chart timeChart(const ResultsFile& results, Along along, const ChartAxis& x, const ChartAxis& y,
                const std::function<double(const CsvRecord&)>& xOf) {
  const CurveNamer namer = namerOf(results, along);
  Chart chart{x};
  bool hasCourse = false;
  for (const CsvRecord& row : results.records()) {
    Curve& curve = curveLike(panelTitled(chart, namer.title(row), y), {namer.label(row)});
    if (const double cycles = results.maybeNumber(row, "cycles").value_or(0); cycles > 0) {
      const bool hasBars = !y.isLogarithmic;
      if (!addPoint(curve, {xOf(row), cycles,
                            hasBars ? results.maybeNumber(row, "cycles_low") : std::nullopt,
                            hasBars ? results.maybeNumber(row, "cycles_high") : std::nullopt})) {
        return {};
      }
      hasCourse = hasCourse || curve.points.size() > 1;
    }
  }
  return hasCourse ? chart : Chart();
}

}  // namespace

Chart haloTimeChart(const ResultsFile& results, const ChartSettings& /*settings*/) {
  return timeChart(results, Along::SiteBytes, {"Data for each site (bytes)", 0},
                   {"Time (cycles)", 0},
                   [&](const CsvRecord& row) { return results.number(row, "site_bytes"); });
}

Chart scalingChart(const ResultsFile& results, const ChartSettings& /*settings*/) {
  Chart chart =
      timeChart(results, Along::Nodes, {.label = "Nodes", .isLogarithmic = true},
                {.label = "Time (cycles)", .isLogarithmic = true},
                [&](const CsvRecord& row) { return std::max(1.0, results.number(row, "nodes")); });
  for (Panel& panel : chart.panels) {
    if (const std::vector<ChartPoint> points = panel.curves.front().points; points.size() > 1) {
      const ChartPoint& first = points.front();
      panel.curves.push_back(
          {"ideal",
           Curve::Kind::Reference,
           {{first.x, first.y}, {points.back().x, first.y * first.x / points.back().x}}});
    }
  }
  return chart;
}

Chart slowdownChart(const ResultsFile& results, const ChartSettings& /*settings*/) {
  Chart chart =
      timeChart(results, Along::FaultRate, faultAxis(results), {"Time / time without faults", 1},
                [&](const CsvRecord& row) { return faultPercent(results, row); });
  for (Panel& panel : chart.panels) {
    for (Curve& curve : panel.curves) {
      if (curve.points.empty() || curve.points.front().x > 0) {
        return {};
      }
      const double healthy = curve.points.front().y;
      for (ChartPoint& point : curve.points) {
        point.y /= healthy;
        if (point.low && point.high) {
          *point.low /= healthy;
          *point.high /= healthy;
        }
      }
    }
  }
  return chart;
}

}  // namespace fabricsim
