#include "fabricsim/scenarios/studies/latency/distribution.hpp"

#include <map>
#include <set>

#include <spdlog/spdlog.h>

#include "fabricsim/reports/figures/curve_namer.hpp"
#include "fabricsim/reports/figures/curve_sorter.hpp"
#include "fabricsim/reports/figures/fault_axis.hpp"
#include "fabricsim/reports/tables/csv_file.hpp"
#include "fabricsim/reports/tables/real_columns.hpp"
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
    const LoadCase& of = *summary.point().of;
    const std::vector<Histogram::Bin> bins = summary.totals().status == LoadStatus::Stable
                                                 ? summary.latencies().bins()
                                                 : std::vector<Histogram::Bin>();
    std::uint64_t left = 0;
    for (const Histogram::Bin& bin : bins) {
      left += bin.count;
    }
    const auto all = static_cast<double>(left);
    const double load = summary.offeredLoad();
    // A row for each fall of 2% keeps the file small, however long the tail.
    double nextShare = 1;
    for (const Histogram::Bin& bin : bins) {
      if (const double share = static_cast<double>(left) / all;
          share <= nextShare || left == bin.count) {
        file.add(withRealColumns({{"row", &summary - summaries.data() + 1},
                                  {columns::topology, of.topology().name()},
                                  {columns::router, of.router->name},
                                  {columns::faultRate, of.faultRate},
                                  {load_columns::load, load},
                                  {load_columns::latency.value, bin.value},
                                  {shareAtLeast, share}},
                                 summary.units()));
        nextShare = 0.98 * share;
      }
      left -= bin.count;
    }
  }
  if (file.commit()) {
    spdlog::info("wrote {}", file.path().string());
  }
}

ChartKind distributionChart() {
  return {.name = "distribution",
          .study = "latency",
          .mark = std::string(shareAtLeast),
          .make = tailChart,
          .needs = "a stable point"};
}

}  // namespace fabricsim
