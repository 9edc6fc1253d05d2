#include <set>

#include "fabricsim/scenarios/figures/chart_kinds.hpp"
#include "fabricsim/scenarios/figures/curve_namer.hpp"
#include "fabricsim/scenarios/figures/curve_sorter.hpp"

namespace fabricsim {

Chart collectiveChart(const ResultsFile& results, const ChartSettings& /*settings*/) {
  std::vector<CsvRecord> rows = results.records();
  std::erase_if(rows, [&](const CsvRecord& row) { return results.number(row, "bytes") == 0; });
  std::set<double> sizes;
  std::set<std::string> collectives;
  std::set<std::pair<std::string, std::string>> methods;
  for (const CsvRecord& row : rows) {
    sizes.insert(results.number(row, "bytes"));
    collectives.insert(results.text(row, "collective"));
    methods.emplace(results.text(row, "collective"), results.text(row, "algorithm"));
  }
  if (sizes.size() < 2) {
    return {};
  }

  // An algorithm that comes with its collective belongs in that panel's title.
  const bool comparesAlgorithms = methods.size() > collectives.size();
  const CurveSorter sorter(results);
  const CurveNamer namer(rows, {CurveNamer::column(results, "topology"),
                                [&](const CsvRecord& row) {
                                  return comparesAlgorithms ? results.text(row, "algorithm") : "";
                                },
                                [&](const CsvRecord& row) {
                                  return sorter.varies("router") ? results.text(row, "router") : "";
                                }});
  Chart chart{{.label = "Data (bytes)", .isLogarithmic = true}};
  for (const CsvRecord& row : rows) {
    const std::string shared = namer.title(row);
    const std::string& name = results.text(row, "collective");
    const std::string title = name + (name.starts_with("all-") ? " (bytes of a block)" : "") +
                              (shared.empty() ? "" : ", " + shared);
    Panel& panel = panelTitled(chart, title, {.label = "Time (cycles)", .isLogarithmic = true});
    const double bytes = results.number(row, "bytes");
    Curve& curve = curveLike(panel, {namer.label(row)});
    if (const double cycles = results.maybeNumber(row, "cycles").value_or(0); cycles > 0) {
      sorter.addMeasured(curve, row, {bytes, cycles});
    }
    if (const double bound = results.number(row, "lower_bound"); bound > 0) {
      addPoint(curveLike(panel, {"lower bound", Curve::Kind::Bound, {}, namer.label(row)}),
               {bytes, bound});
    }
  }
  return chart;
}

}  // namespace fabricsim
