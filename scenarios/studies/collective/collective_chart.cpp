#include "fabricsim/scenarios/studies/collective/collective_chart.hpp"

#include <set>

#include "fabricsim/reports/figures/column_chart.hpp"
#include "fabricsim/reports/figures/curve_namer.hpp"
#include "fabricsim/reports/figures/curve_sorter.hpp"
#include "fabricsim/scenarios/studies/jobs/job_charts.hpp"

namespace fabricsim {

Chart collectiveChart(const ResultsFile& results, const ChartSettings& /*settings*/) {
  std::vector<CsvRecord> rows = results.records();
  std::erase_if(rows, [&](const CsvRecord& row) {
    return results.read(row, collective_columns::bytes) == 0;
  });
  std::set<double> sizes;
  for (const CsvRecord& row : rows) {
    sizes.insert(results.read(row, collective_columns::bytes));
  }
  if (sizes.size() < 2) {
    return {};
  }

  const bool comparesAlgorithms =
      variesWithinCollective(results, rows, collective_columns::algorithm);
  const CurveSorter sorter(results);
  const CurveNamer namer(
      rows, {CurveNamer::column(results, columns::topology),
             [&](const CsvRecord& row) {
               return comparesAlgorithms ? results.read(row, collective_columns::algorithm) : "";
             },
             wordsIfVaried(results, columns::router), wordsIfVaried(results, "job", "job "),
             wordsIfVaried(results, columns::faultRate, "fault rate ")});
  Chart chart{{.label = "Data (bytes)", .isLogarithmic = true}};
  for (const CsvRecord& row : rows) {
    const std::string shared = namer.title(row);
    const std::string& name = results.read(row, collective_columns::collective);
    const std::string title = name + (name.starts_with("all-") ? " (bytes of a block)" : "") +
                              (shared.empty() ? "" : ", " + shared);
    Panel& panel = panelTitled(chart, title, {.label = "Time (cycles)", .isLogarithmic = true});
    const double bytes = results.read(row, collective_columns::bytes);
    Curve& curve = curveLike(panel, {namer.label(row)});
    if (const double cycles = results.read(row, collective_columns::cycles).value_or(0);
        cycles > 0) {
      sorter.addMeasured(curve, row, {bytes, cycles});
    }
    if (const double bound = results.read(row, collective_columns::lowerBound); bound > 0) {
      addPoint(curveLike(panel, {"lower bound", Curve::Kind::Bound, {}, namer.label(row)}),
               {bytes, bound});
    }
  }
  return chart;
}

std::vector<ChartKind> collectiveCharts() {
  std::vector<ChartKind> kinds =
      withSettingCharts({{.name = "time",
                          .study = "collective",
                          .mark = std::string(collective_columns::lowerBound),
                          .make = collectiveChart,
                          .needs = "several --bytes"}},
                        {collective_columns::cycles});
  std::ranges::copy(disturbanceCharts("collective", collective_columns::lowerBound),
                    std::back_inserter(kinds));
  kinds.push_back(messageTimesChart());
  return kinds;
}

}  // namespace fabricsim
