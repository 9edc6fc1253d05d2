#pragma once

#include <map>
#include <string>
#include <vector>

#include "fabricsim/base/units.hpp"
#include "fabricsim/topologies/network.hpp"

namespace fabricsim {

/// How InfiniBand knows a switch, or a port of a host's adapter. 0 is unknown.
struct Address {
  std::uint64_t guid = 0;
  std::uint16_t lid = 0;
  /// It has 2^lmc LIDs in a row.
  std::uint8_t lmc = 0;
  /// Only some kinds of dump give it.
  bool isLmcKnown = false;
};

/// Any network, spelled out: what readers and generators make, and writers take.
struct GraphPlan {
  struct Switch {
    std::string name;
    /// What else the file says of it.
    std::string remark;
    /// The short name that people use, if the remark has one.
    std::string host;
    Address address;
  };
  struct Node {
    std::string name;
    SwitchId at;
    LinkTraits traits;
    std::string remark;
    /// The name of the machine, which the nodes of its other ports share; empty if it is unknown.
    std::string host;
    Address address;
    /// A file's numbers for the ports at the switch and at the adapter; 0 if it has none.
    int switchPort = 0;
    int adapterPort = 0;
    std::uint64_t adapterGuid = 0;
  };
  struct Link {
    SwitchId from;
    SwitchId to;
    LinkTraits traits;
    /// A file's numbers for its ports; 0 if it has none.
    int fromPort = 0;
    int toPort = 0;
  };
  /// A further link of a node.
  struct Rail {
    NodeId of;
    Node cable;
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
  std::vector<Rail> furtherRails;
  /// For the links' speeds and nanoseconds. Its bandwidth is by default the plan's usual speed.
  Units units;
  /// The ports of InfiniBand adapters that are no nodes. Forwarding tables must still reach them.
  std::vector<Node> otherPorts;
};

}  // namespace fabricsim
