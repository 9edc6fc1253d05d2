#pragma once

#include <string>
#include <vector>

#include <fmt/core.h>

#include "fabricsim/base/text.hpp"
#include "fabricsim/reports/tables/table.hpp"
#include "fabricsim/routing/analysis/channel_dependencies.hpp"

// How a cycle of channels appears in results. Without a cycle, both forms are undefined.

namespace fabricsim {

/// The switch that each channel leaves.
inline Cell cycleSwitches(const std::vector<ClassedChannel>& cycle, const Network& network) {
  Cell::List switches;
  for (const ClassedChannel& step : cycle) {
    switches.push_back(network.topology().numberOf(network.owner(step.channel)));
  }
  return cycle.empty() ? Cell() : Cell(std::move(switches));
}

/// As in "0->1 1->2/1", where a class above 0 follows the slash.
inline Cell cycleChannels(const std::vector<ClassedChannel>& cycle, const Network& network,
                          bool described = false) {
  const Topology& topology = network.topology();
  const auto nameOf = [&](SwitchId id) {
    return described ? topology.descriptionOf(id) : topology.nameOf(id);
  };
  std::vector<std::string> channels;
  channels.reserve(cycle.size());
  for (const auto& [channel, vcClass] : cycle) {
    channels.push_back(fmt::format("{}->{}{}", nameOf(network.owner(channel)),
                                   nameOf(network.neighbour(channel)),
                                   vcClass > 0 ? fmt::format("/{}", vcClass) : ""));
  }
  return cycle.empty() ? Cell() : Cell(join(channels, " "));
}

inline Cell describedChannels(const std::vector<ClassedChannel>& cycle, const Network& network) {
  return cycleChannels(cycle, network, true);
}

}  // namespace fabricsim
