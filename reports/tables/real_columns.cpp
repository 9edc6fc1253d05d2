#include "fabricsim/reports/tables/real_columns.hpp"

#include <algorithm>
#include <map>

namespace fabricsim {
namespace {

struct Twin {
  std::string name;
  double (Units::*factor)() const;
};

/// By the column in the model's units.
const std::map<std::string, Twin, std::less<>>& realTwins() {
  static const auto twins = [] {
    std::map<std::string, Twin, std::less<>> all;
    const auto add = [&](const std::string& column, const std::string& name, auto factor) {
      for (const char* end : {"", "_low", "_high"}) {
        all.emplace(column + end, Twin{name + end, factor});
      }
    };
    add("cycles", "seconds", &Units::cycleSeconds);
    add("alone_cycles", "alone_seconds", &Units::cycleSeconds);
    add("exchange_cycles", "exchange_seconds", &Units::cycleSeconds);
    add("lower_bound", "lower_bound_seconds", &Units::cycleSeconds);
    for (const std::string time : {"latency", "latency_median", "latency_p99", "latency_p999",
                                   "source_wait", "zero_load_latency", "message_time",
                                   "message_time_median", "message_time_p99", "message_time_max"}) {
      add(time, time + "_ns", &Units::cycleNanoseconds);
    }
    for (const std::string load :
         {"load", "accepted", "throughput_bound", "worst_case", "ideal_low", "ideal_high",
          "saturation_load", "saturation_accepted", "saturation_mean"}) {
      add(load, load + "_gbps", &Units::gbps);
    }
    return all;
  }();
  return twins;
}

}  // namespace

std::string realTwinOf(std::string_view column) {
  const auto twin = realTwins().find(column);
  return twin != realTwins().end() ? twin->second.name : "";
}

Row withRealColumns(Row row, const std::optional<Units>& units) {
  constexpr auto detail = Field::Rank::Detail;
  const std::size_t own = row.size();
  for (std::size_t index = 0; units && index < own; ++index) {
    const auto twin = realTwins().find(row[index].column);
    if (twin == realTwins().end() ||
        std::ranges::count(row, twin->second.name, &Field::column) > 0) {
      continue;
    }
    const std::string& name = twin->second.name;
    const double factor = (*units.*twin->second.factor)();
    const std::optional<double> value = toReal(row[index].cell.text(17));
    // A terminal has room for only the chief figures twice.
    const bool isChief = name == "latency_ns" || name == "seconds" || name == "accepted_gbps" ||
                         name == "saturation_mean_gbps" || name == "throughput_bound_gbps";
    row.push_back(
        {name, value ? Cell(*value * factor) : Cell(), isChief ? row[index].rank : detail});
  }
  if (row.size() > own) {
    row.push_back({columns::cycleNanoseconds, units->cycleNanoseconds(), detail});
    row.push_back({columns::bandwidthGbps, units->gbps(), detail});
  }
  return row;
}

}  // namespace fabricsim
