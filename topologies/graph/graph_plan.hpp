#pragma once

#include <map>
#include <string>
#include <vector>

#include "fabricsim/topologies/network.hpp"

namespace fabricsim {

/// Any network, spelled out: what readers and generators make, and writers take.
struct GraphPlan {
  struct Switch {
    std::string name;
    /// What else the file says of it.
    std::string remark;
  };
  struct Node {
    std::string name;
    SwitchId at;
    LinkTraits traits;
    std::string remark;
  };
  struct Link {
    SwitchId from;
    SwitchId to;
    LinkTraits traits;
  };

  /// For generators: a switch and its nodes, each named by its number.
  void addSwitch(std::string place, std::int64_t nodeCount) {
    const SwitchId id(static_cast<std::uint32_t>(switches.size()));
    switches.push_back({std::to_string(id.value), std::move(place)});
    for (std::int64_t node = 0; node < nodeCount; ++node) {
      nodes.push_back({std::to_string(nodes.size()), id});
    }
  }
  void addLink(std::int64_t from, std::int64_t to) {
    links.push_back(
        {SwitchId(static_cast<std::uint32_t>(from)), SwitchId(static_cast<std::uint32_t>(to))});
  }

  std::string name;
  IdVector<SwitchId, Switch> switches;
  IdVector<NodeId, Node> nodes;
  std::vector<Link> links;
  /// From one switch to another, where the two ways differ. The link itself has the longer delay.
  std::map<std::pair<SwitchId, SwitchId>, std::uint16_t> oneWayDelays;
};

}  // namespace fabricsim
