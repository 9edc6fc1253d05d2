#include "fabricsim/scenarios/studies/latency/distribution.hpp"

#include <map>
#include <set>

#include "fabricsim/reports/figures/curve_namer.hpp"
#include "fabricsim/reports/figures/curve_sorter.hpp"
#include "fabricsim/reports/figures/fault_axis.hpp"
#include "fabricsim/reports/tables/real_columns.hpp"
#include "fabricsim/scenarios/statistics/tail.hpp"
#include "fabricsim/scenarios/studies/further_files.hpp"
#include "fabricsim/scenarios/studies/latency/latency_charts.hpp"

namespace fabricsim {
namespace {

constexpr NumberColumn shareAtLeast{"share_at_least", 1};

/// One network and router has a curve for each load. Several have a panel each for the middle and
/// the highest of the loads at which all are stable.
Chart tailChart(const ResultsFile& results, const ChartSettings& /*settings*/) {
  const CurveSorter sorter(results);
  const bool comparesCases = sorter.comparesNetworks() || sorter.varies(columns::router) ||
                             sorter.varies(columns::faultRate);
  const CurveNamer namer(results.records(),
                         {faultSetting(results), CurveNamer::column(results, columns::topology),
                          CurveNamer::column(results, columns::router)});
  std::map<double, std::set<std::string>> stableAt;
  std::size_t most = 0;
  for (const CsvRecord& row : results.records()) {
    std::set<std::string>& stable = stableAt[results.read(row, load_columns::load)];
    stable.insert(namer.label(row));
    most = std::max(most, stable.size());
  }
  std::set<double> loads;
  for (const auto& [load, stable] : stableAt) {
    if (stable.size() == most) {
      loads.insert(load);
    }
  }
  const std::set<double> shown{*std::next(loads.begin(), (std::ssize(loads) - 1) / 2),
                               *loads.rbegin()};
  Chart chart{{"Latency (cycles)", 0}};
  for (const CsvRecord& row : results.records()) {
    const double load = results.read(row, load_columns::load);
    if (comparesCases && !shown.contains(load)) {
      continue;
    }
    const std::string atLoad = fmt::format("load {:.3g}", load);
    Panel& panel =
        panelTitled(chart, comparesCases ? atLoad : namer.title(row) + ", " + namer.label(row),
                    {.label = "Share of packets that take\nat least this long",
                     .most = 1,
                     .isLogarithmic = true});
    addPoint(curveLike(panel, comparesCases ? sorter.styled(row, namer.label(row)) : Curve{atLoad}),
             {results.number(row, load_columns::latency.value), results.read(row, shareAtLeast)});
  }
  return chart;
}

}  // namespace

void writeDistributions(std::span<const LoadSummary> summaries, const OutputPlace& place) {
  CsvFile file(place.file(distributionEnding));
  for (const LoadSummary& summary : summaries) {
    if (summary.totals().status != LoadStatus::Stable) {
      continue;
    }
    const LoadCase& of = *summary.point().of;
    const double load = summary.offeredLoad();
    for (const auto& [latency, share] : tailOf(summary.latencies().bins())) {
      file.add(withRealColumns({{"row", &summary - summaries.data() + 1},
                                {columns::topology, of.topology().name()},
                                {columns::router, of.router->name},
                                {columns::faultRate, of.faultRate},
                                {load_columns::load, load},
                                {load_columns::latency.value, latency},
                                {shareAtLeast, share}},
                               summary.units()));
    }
  }
  file.commit();
}

ChartKind distributionChart() {
  return {.name = "distribution",
          .study = "latency",
          .mark = std::string(shareAtLeast),
          .make = tailChart,
          .needs = "a stable point"};
}

}  // namespace fabricsim
