#include <fmt/core.h>

#include "fabricsim/scenarios/figures/chart_kinds.hpp"
#include "fabricsim/scenarios/figures/curve_namer.hpp"
#include "fabricsim/scenarios/figures/curve_sorter.hpp"
#include "fabricsim/scenarios/figures/fault_axis.hpp"

namespace fabricsim {

Chart timelineChart(const ResultsFile& results, const ChartSettings& /*settings*/) {
  const CurveSorter sorter(results);
  const CurveNamer namer(results.records(),
                         {CurveNamer::column(results, "topology"),
                          [&](const CsvRecord& row) {
                            return fmt::format("load {:.3g}", results.number(row, "load"));
                          },
                          faultSetting(results), CurveNamer::column(results, "router")});
  Chart chart{{"Time (cycles)"}};
  for (const CsvRecord& row : results.records()) {
    const double x = results.number(row, "window_start") + results.number(row, "window_cycles") / 2;
    const auto add = [&](const char* axis, std::optional<double> y) {
      Curve& curve = curveLike(panelTitled(chart, namer.title(row), {axis, 0}), {namer.label(row)});
      if (y) {
        sorter.addMeasured(curve, row, {x, *y});
      }
    };
    double lost = 0;
    for (const char* reason :
         {"lost_endpoint", "lost_partition", "lost_router", "lost_in_flight"}) {
      lost += results.number(row, reason);
    }
    const double ended = lost + results.number(row, "delivered");
    add("Accepted load\n(flits/node/cycle)", results.maybeNumber(row, "accepted"));
    add("Packets lost (%)", ended > 0 ? std::optional(percent * lost / ended) : std::nullopt);
    add("Mean latency (cycles)", results.maybeNumber(row, "latency"));
    add("Dead switches and links",
        results.number(row, "dead_switches") + results.number(row, "dead_links"));
  }
  return chart;
}

}  // namespace fabricsim
