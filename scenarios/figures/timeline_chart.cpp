#include <fmt/core.h>

#include "fabricsim/base/text.hpp"
#include "fabricsim/scenarios/figures/chart_kinds.hpp"
#include "fabricsim/scenarios/figures/curve_sorter.hpp"
#include "fabricsim/scenarios/figures/fault_axis.hpp"

namespace fabricsim {
namespace {

/// Such as "mesh:4x4, load 0.2".
std::string settingsOf(const ResultsFile& results, const CsvRecord& row,
                       const std::vector<std::string>& columns) {
  std::vector<std::string> words;
  for (const std::string& column : columns) {
    if (column == "load") {
      words.push_back(fmt::format("load {:.3g}", results.number(row, column)));
    } else if (column != "fault_rate") {
      words.push_back(results.text(row, column));
    } else if (const double rate = faultPercent(results, row); rate > 0 || columns.size() == 1) {
      words.push_back(fmt::format("{:g}% faulty", rate));
    }
  }
  return join(words, ", ");
}

}  // namespace

Chart timelineChart(const ResultsFile& results, const ChartSettings& /*settings*/) {
  const CurveSorter sorter(results);
  std::vector<std::string> shared;
  std::vector<std::string> differing;
  for (const char* column : {"topology", "load", "fault_rate", "router"}) {
    const bool namesCurves =
        sorter.varies(column) || (differing.empty() && std::string_view(column) == "router");
    (namesCurves ? differing : shared).emplace_back(column);
  }

  Chart chart{{"Time (cycles)"}};
  const std::string title = settingsOf(results, results.records().front(), shared);
  for (const CsvRecord& row : results.records()) {
    const double x = results.number(row, "window_start") + results.number(row, "window_cycles") / 2;
    const auto add = [&](const char* axis, std::optional<double> y) {
      Curve& curve =
          curveLike(panelTitled(chart, title, {axis, 0}), {settingsOf(results, row, differing)});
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
