#include "fabricsim/scenarios/studies/latency/logs/series_file.hpp"

#include <algorithm>

#include "fabricsim/reports/tables/real_columns.hpp"
#include "fabricsim/scenarios/studies/further_files.hpp"
#include "fabricsim/scenarios/studies/latency/latency_charts.hpp"
#include "fabricsim/scenarios/studies/latency/logs/timeline_chart.hpp"

namespace fabricsim {

void SeriesFile::add(const LoadResult& result) {
  sums_.resize(std::max(sums_.size(), result.windows.size()));
  auto sum = sums_.begin();
  for (const LoadWindow& window : result.windows) {
    sum->window.start = window.start;
    sum->window.cycles = std::max(sum->window.cycles, window.cycles);
    sum->window.packets += window.packets;
    sum->window.acceptedFlits += window.acceptedFlits;
    sum->window.latencySum += window.latencySum;
    sum->window.deadSwitchCycles += window.deadSwitchCycles;
    sum->window.deadLinkCycles += window.deadLinkCycles;
    sum->cycles += static_cast<double>(window.cycles);
    sum->nodeCycles += static_cast<double>(window.cycles) * result.totals.senders;
    ++sum;
  }
}

void SeriesFile::write(std::size_t row, const LoadSummary& summary) {
  const LoadCase& of = *summary.point().of;
  const double load = summary.offeredLoad();
  for (const auto& [window, cycles, nodeCycles] : sums_) {
    const auto delivered = static_cast<double>(window.packets[Outcome::Delivered]);
    file_.add(withRealColumns(
        {{"row", row},
         {columns::topology, of.topology().name()},
         {columns::router, of.router->name},
         {columns::faultRate, of.faultRate},
         {load_columns::load, load},
         {series_columns::windowStart, window.start},
         {series_columns::windowCycles, window.cycles},
         {load_columns::accepted.value,
          meanOf(static_cast<double>(window.acceptedFlits), nodeCycles)},
         {load_columns::latency.value, meanOf(static_cast<double>(window.latencySum), delivered)},
         {columns::delivered, window.packets[Outcome::Delivered]},
         {columns::lostEndpoint, window.packets[Outcome::Endpoint]},
         {columns::lostPartition, window.packets[Outcome::Partition]},
         {columns::lostRouter, window.packets[Outcome::Router]},
         {load_columns::lostInFlight, window.packets[Outcome::InFlight]},
         {series_columns::deadSwitches, window.deadSwitchCycles / cycles},
         {series_columns::deadLinks, window.deadLinkCycles / cycles}},
        summary.units()));
  }
  sums_.clear();
}

void SeriesFile::finish() {
  if (file_.commit()) {
    drawFrom(file_, seriesCharts().front(), figures_);
  }
}

}  // namespace fabricsim
