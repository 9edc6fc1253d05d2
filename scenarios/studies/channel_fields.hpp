#pragma once

#include <string_view>
#include <vector>

#include <fmt/core.h>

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

struct NamedChannel {
  Row fields() const { return {{"kind", kind}, {"from", from}, {"to", to}}; }

  PortId id;
  /// The switch's port that has its link's rate.
  PortId link;
  std::string_view kind;
  Cell from;
  Cell to;
  /// As in "leaf0->spine1#2" or "node:3->0", by descriptions where there are any.
  std::string text;
  /// Of its ends, if the network has them.
  Row descriptions;
};

/// Those between switches come first.
inline std::vector<NamedChannel> namedChannels(const Network& network) {
  std::vector<NamedChannel> channels;
  const Topology& topology = network.topology();
  const auto add = [&](PortId id, PortId link, std::string_view kind, auto from, auto to) {
    const std::string start = topology.descriptionOf(from);
    const std::string end = topology.descriptionOf(to);
    channels.push_back({id, link, kind, idCell(topology, from), idCell(topology, to),
                        fmt::format("{}{}->{}{}{}", kind == "injection" ? "node:" : "", start,
                                    kind == "ejection" ? "node:" : "", end,
                                    kind == "link" ? numberInTrunk(link, network) : ""),
                        topology.hasDescriptions()
                            ? Row{{"from_description", start}, {"to_description", end}}
                            : Row()});
  };
  for (const PortId port : network.ports()) {
    if (network.neighbour(port).valid()) {
      add(port, port, "link", network.owner(port), network.neighbour(port));
    }
  }
  for (const NodeId rail : network.rails()) {
    const PortId port = network.portOf(rail);
    add(network.channelFrom(rail), port, "injection", network.nodeOf(rail), network.switchOf(rail));
    add(port, port, "ejection", network.switchOf(rail), network.nodeOf(rail));
  }
  return channels;
}

}  // namespace fabricsim
