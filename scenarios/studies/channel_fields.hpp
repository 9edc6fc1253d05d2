#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "fabricsim/faults/link_names.hpp"
#include "fabricsim/reports/tables/table.hpp"
#include "fabricsim/topologies/network.hpp"

namespace fabricsim {

// How nodes, switches and channels appear in results.

/// Its name where the network has names, and else its number.
template <typename Part>
Cell idCell(const Topology& topology, Part id) {
  return topology.hasNames() ? Cell(topology.nameOf(id)) : Cell(topology.numberOf(id));
}

/// By the descriptions of its ends. `rail` is none for a link between switches.
inline std::string describedCable(PortId port, NodeId rail, const Network& network) {
  return rail.valid() ? nameOfRail(rail, network, true)
                      : nameOfLink(port, network, true) + numberInTrunk(port, network);
}

struct NamedChannel {
  Row fields() const { return {{"kind", kind}, {"from", from}, {"to", to}}; }
  /// Of where it starts and where it ends.
  std::pair<std::string, std::string> descriptions(const Network& network) const {
    const Topology& topology = network.topology();
    const std::string near = topology.descriptionOf(network.owner(link));
    const std::string far = node.valid() ? topology.descriptionOf(node)
                                         : topology.descriptionOf(network.neighbour(link));
    return kind == "injection" ? std::pair(far, near) : std::pair(near, far);
  }

  PortId id;
  /// The switch's port that has its link's rate.
  PortId link;
  std::string_view kind;
  Cell from;
  Cell to;
  /// None between switches.
  NodeId node;
};

/// Those between switches come first.
inline std::vector<NamedChannel> namedChannels(const Network& network) {
  std::vector<NamedChannel> channels;
  const Topology& topology = network.topology();
  const auto add = [&](PortId id, PortId link, std::string_view kind, auto from, auto to,
                       NodeId node) {
    channels.push_back({id, link, kind, idCell(topology, from), idCell(topology, to), node});
  };
  for (const PortId port : network.ports()) {
    if (network.neighbour(port).valid()) {
      add(port, port, "link", network.owner(port), network.neighbour(port), NodeId());
    }
  }
  for (const NodeId rail : network.rails()) {
    const PortId port = network.portOf(rail);
    const NodeId node = network.nodeOf(rail);
    add(network.channelFrom(rail), port, "injection", node, network.switchOf(rail), node);
    add(port, port, "ejection", network.switchOf(rail), node, node);
  }
  return channels;
}

}  // namespace fabricsim
