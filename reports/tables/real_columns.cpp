#include "fabricsim/reports/tables/real_columns.hpp"

#include <algorithm>
#include <map>

namespace fabricsim {
namespace {

/// From a column in the model's units to its twin, whose name ends in its unit.
const std::map<std::string, std::string, std::less<>>& realTwins() {
  static const auto twins = [] {
    std::map<std::string, std::string, std::less<>> all{{"cycles", "seconds"},
                                                        {"cycles_low", "seconds_low"},
                                                        {"cycles_high", "seconds_high"},
                                                        {"lower_bound", "lower_bound_seconds"},
                                                        {"exchange_cycles", "exchange_seconds"}};
    for (const std::string time :
         {"latency", "latency_low", "latency_high", "latency_median", "latency_p99", "latency_p999",
          "source_wait", "zero_load_latency"}) {
      all.emplace(time, time + "_ns");
    }
    for (const std::string load :
         {"load", "accepted", "accepted_low", "accepted_high", "throughput_bound", "worst_case",
          "ideal_low", "ideal_high", "saturation_load", "saturation_accepted", "saturation_mean",
          "saturation_mean_low", "saturation_mean_high"}) {
      all.emplace(load, load + "_gbps");
    }
    return all;
  }();
  return twins;
}

}  // namespace

Row withRealColumns(Row row, const Units& units) {
  constexpr auto detail = Field::Rank::Detail;
  const std::size_t own = row.size();
  for (std::size_t index = 0; index < own; ++index) {
    const auto twin = realTwins().find(row[index].column);
    if (twin == realTwins().end() || std::ranges::count(row, twin->second, &Field::column) > 0) {
      continue;
    }
    const std::string& name = twin->second;
    const double time = name.ends_with("_ns") ? units.cycleNanoseconds() : units.cycleSeconds();
    const double factor = name.ends_with("_gbps") ? units.gbps() : time;
    const std::optional<double> value = toReal(row[index].cell.text(17));
    // A terminal has room for only the chief figures twice.
    const bool isChief = name == "latency_ns" || name == "seconds" || name == "accepted_gbps" ||
                         name == "saturation_mean_gbps" || name == "throughput_bound_gbps";
    row.push_back(
        {name, value ? Cell(*value * factor) : Cell(), isChief ? row[index].rank : detail});
  }
  if (row.size() > own) {
    row.push_back({columns::cycleNanoseconds, units.cycleNanoseconds(), detail});
    row.push_back({columns::bandwidthGbps, units.gbps(), detail});
  }
  return row;
}

}  // namespace fabricsim
