#include "fabricsim/scenarios/studies/lattice/halo_charts.hpp"

#include <algorithm>

#include "fabricsim/reports/figures/column_chart.hpp"
#include "fabricsim/reports/figures/curve_namer.hpp"
#include "fabricsim/reports/figures/curve_sorter.hpp"
#include "fabricsim/reports/figures/fault_axis.hpp"

namespace fabricsim {
namespace {

/// Which setting runs along the x axis, and so names no curve.
enum class Along { SiteBytes, Nodes, FaultRate };

CurveNamer namerOf(const ResultsFile& results, Along along) {
  std::vector<CurveNamer::Setting> settings{[&](const CsvRecord& row) {
    return replaceAll(results.read(row, halo_columns::lattice), " ", "x");
  }};
  if (along != Along::SiteBytes) {
    settings.emplace_back([&](const CsvRecord& row) {
      return results.text(row, halo_columns::siteBytes) + " B/site";
    });
  }
  if (along != Along::FaultRate) {
    settings.emplace_back(faultSetting(results));
  }
  if (CurveSorter(results).varies(columns::router)) {
    settings.push_back(CurveNamer::column(results, columns::router));
  }
  settings.emplace_back([&results, along](const CsvRecord& row) {
    const std::string& name = results.read(row, columns::topology);
    return along == Along::Nodes ? name.substr(0, name.find(':')) : name;
  });
  if (CurveSorter(results).varies(halo_columns::orderingAsked)) {
    settings.emplace_back([&](const CsvRecord& row) {
      return "ordering " + results.read(row, halo_columns::orderingAsked);
    });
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
    if (const double cycles = results.read(row, halo_columns::cycles.value).value_or(0);
        cycles > 0) {
      const bool hasBars = !y.isLogarithmic;
      if (!addPoint(curve,
                    {xOf(row), cycles,
                     hasBars ? results.read(row, halo_columns::cycles.low) : std::nullopt,
                     hasBars ? results.read(row, halo_columns::cycles.high) : std::nullopt})) {
        return {};
      }
      hasCourse = hasCourse || curve.points.size() > 1;
    }
  }
  return hasCourse ? chart : Chart();
}

}  // namespace

Chart haloTimeChart(const ResultsFile& results, const ChartSettings& /*settings*/) {
  return timeChart(
      results, Along::SiteBytes, {"Data for each site (bytes)", 0}, {"Time (cycles)", 0},
      [&](const CsvRecord& row) { return results.read(row, halo_columns::siteBytes); });
}

Chart scalingChart(const ResultsFile& results, const ChartSettings& /*settings*/) {
  Chart chart = timeChart(
      results, Along::Nodes, {.label = "Nodes", .isLogarithmic = true},
      {.label = "Time (cycles)", .isLogarithmic = true},
      [&](const CsvRecord& row) { return std::max(1.0, results.read(row, columns::nodes)); });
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

std::vector<ChartKind> haloCharts() {
  return withSettingCharts({{.name = "exchange",
                             .study = "halo",
                             .mark = std::string(halo_columns::exchangeCycles),
                             .make = haloTimeChart,
                             .needs = "several --site-bytes",
                             .occasional = true},
                            {.name = "scaling",
                             .study = "halo",
                             .mark = std::string(halo_columns::exchangeCycles),
                             .make = scalingChart,
                             .needs = "networks of one family in several sizes",
                             .occasional = true},
                            {.name = "slowdown",
                             .study = "halo",
                             .mark = std::string(halo_columns::exchangeCycles),
                             .make = slowdownChart,
                             .needs = "several fault rates, 0 among them",
                             .occasional = true}},
                           {halo_columns::cycles.value}, false);
}

}  // namespace fabricsim
