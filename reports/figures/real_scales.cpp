#include "fabricsim/reports/figures/real_scales.hpp"

#include <algorithm>

#include "fabricsim/reports/tables/real_columns.hpp"

namespace fabricsim {
namespace {

/// Nothing unless all rows agree.
std::optional<double> commonValue(const ResultsFile& results, OptionalColumn column) {
  const std::optional<double> first =
      results.records().empty() ? std::nullopt : results.read(results.records().front(), column);
  const auto agrees = [&](const CsvRecord& record) {
    return results.read(record, column) == first;
  };
  return first > 0 && std::ranges::all_of(results.records(), agrees) ? first : std::nullopt;
}

}  // namespace

void addRealScales(Chart& chart, const ResultsFile& results) {
  const std::optional<double> nanoseconds = commonValue(results, columns::cycleNanoseconds);
  const std::optional<double> gbps = commonValue(results, columns::bandwidthGbps);
  const auto addTo = [&](ChartAxis& axis) {
    if (nanoseconds && axis.label.ends_with("(cycles)")) {
      const bool isLong = axis.label.starts_with("Time") || axis.label.starts_with("Message time");
      axis.twinLabel = isLong ? "µs" : "ns";
      axis.twinFactor = *nanoseconds / (isLong ? 1000 : 1);
    } else if (gbps && axis.label.ends_with("(flits/node/cycle)")) {
      axis.twinLabel = "Gb/s per node";
      axis.twinFactor = *gbps;
    }
  };
  addTo(chart.x);
  for (Panel& panel : chart.panels) {
    addTo(panel.y);
  }
}

std::string comparableColumn(const ResultsFile& results, std::string_view column) {
  const std::string twin = realTwinOf(column);
  const bool unitsDiffer = !commonValue(
      results, twin.ends_with("_gbps") ? columns::bandwidthGbps : columns::cycleNanoseconds);
  return !twin.empty() && results.has(twin) && results.has(columns::cycleNanoseconds) && unitsDiffer
             ? twin
             : std::string(column);
}

}  // namespace fabricsim
