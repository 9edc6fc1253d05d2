#include "fabricsim/scenarios/studies/latency/logs/timeline_chart.hpp"

#include <fmt/core.h>

#include "fabricsim/reports/figures/curve_namer.hpp"
#include "fabricsim/reports/figures/curve_sorter.hpp"
#include "fabricsim/reports/figures/fault_axis.hpp"
#include "fabricsim/scenarios/studies/latency/latency_charts.hpp"

namespace fabricsim {

Chart timelineChart(const ResultsFile& results, const ChartSettings& /*settings*/) {
  const CurveSorter sorter(results);
  const CurveNamer namer(results.records(),
                         {CurveNamer::column(results, columns::topology),
                          [&](const CsvRecord& row) {
                            return fmt::format("load {:.3g}",
                                               results.read(row, load_columns::load));
                          },
                          faultSetting(results), CurveNamer::column(results, columns::router)});
  Chart chart{{"Time (cycles)"}};
  for (const CsvRecord& row : results.records()) {
    const double x = results.read(row, series_columns::windowStart) +
                     results.read(row, series_columns::windowCycles) / 2;
    const auto add = [&](const char* axis, std::optional<double> y) {
      Curve& curve = curveLike(panelTitled(chart, namer.title(row), {axis, 0}), {namer.label(row)});
      if (y) {
        sorter.addMeasured(curve, row, {x, *y});
      }
    };
    double lost = 0;
    for (const NumberColumn reason : {columns::lostEndpoint, columns::lostPartition,
                                      columns::lostRouter, load_columns::lostInFlight}) {
      lost += results.read(row, reason);
    }
    const double ended = lost + results.read(row, columns::delivered);
    add("Accepted load\n(flits/node/cycle)", results.read(row, load_columns::accepted.value));
    add("Packets lost (%)", ended > 0 ? std::optional(percent * lost / ended) : std::nullopt);
    add("Mean latency (cycles)", results.read(row, load_columns::latency.value));
    add("Dead switches and links", results.read(row, series_columns::deadSwitches) +
                                       results.read(row, series_columns::deadLinks));
  }
  return chart;
}

std::vector<ChartKind> seriesCharts() {
  return {{.name = "timeline",
           .study = "latency's series",
           .mark = std::string(series_columns::windowStart),
           .make = timelineChart,
           .needs = "a window",
           .rivalMark = "messages_arrived"}};
}

}  // namespace fabricsim
