#pragma once

#include <string_view>
#include <vector>

#include "fabricsim/reports/tables/table.hpp"
#include "fabricsim/topologies/network.hpp"

namespace fabricsim {

// How nodes, switches and channels appear in results.

/// Its name where the network has names, and else its number.
template <typename Part>
Cell idCell(const Topology& topology, Part id) {
  return topology.hasNames() ? Cell(topology.nameOf(id)) : Cell(topology.numberOf(id));
}

struct NamedChannel {
  Row fields() const { return {{"kind", kind}, {"from", from}, {"to", to}}; }

  PortId id;
  /// The switch's port that has its link's rate.
  PortId link;
  std::string_view kind;
  Cell from;
  Cell to;
};

/// Those between switches come first.
inline std::vector<NamedChannel> namedChannels(const Network& network) {
  std::vector<NamedChannel> channels;
  const auto add = [&](PortId id, PortId link, std::string_view kind, auto from, auto to) {
    channels.push_back(
        {id, link, kind, idCell(network.topology(), from), idCell(network.topology(), to)});
  };
  for (const PortId port : network.ports()) {
    if (network.neighbour(port).valid()) {
      add(port, port, "link", network.owner(port), network.neighbour(port));
    }
  }
  for (const NodeId node : network.nodes()) {
    const PortId port = network.portOf(node);
    add(network.channelFrom(node), port, "injection", node, network.switchOf(node));
    add(port, port, "ejection", network.switchOf(node), node);
  }
  return channels;
}

}  // namespace fabricsim
