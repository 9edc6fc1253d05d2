#include "fabricsim/faults/link_names.hpp"

#include <algorithm>
#include <optional>

#include "fabricsim/base/value_kinds.hpp"

namespace fabricsim {
namespace {

using Ends = std::pair<SwitchId, SwitchId>;

constexpr std::string_view nodeMark = "node:";

/// The links between `switches`, or else those of `nodes`, perhaps only to the first switch.
struct LinkName {
  Ends switches;
  std::vector<NodeId> nodes;
  /// Which of them, from 1.
  std::optional<std::int64_t> number;
};

template <typename Read>
auto unlessRefused(Read read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// Names may have dashes of their own, so every dash is tried.
template <typename Read>
auto readingsAtDashes(std::string_view text, Read read) {
  std::vector<decltype(read(text, text))> readings;
  for (std::size_t dash = text.find('-'); dash != std::string_view::npos;
       dash = text.find('-', dash + 1)) {
    if (auto reading =
            unlessRefused([&] { return read(text.substr(0, dash), text.substr(dash + 1)); })) {
      readings.push_back(std::move(*reading));
    }
  }
  return readings;
}

std::optional<LinkName> hostLinkNamed(std::string_view text, const Topology& topology) {
  const auto read = [&](std::string_view host, std::string_view at) {
    return LinkName{{topology.parseSwitch(at), SwitchId()}, topology.parseHost(host)};
  };
  std::vector<LinkName> readings = readingsAtDashes(text, read);
  if (readings.empty()) {
    readings = readingsAtDashes(text, [&](auto at, auto host) { return read(host, at); });
  }
  // Among numbers, a slip of a switch's id must not kill a node.
  const bool isNamed = text.find_first_not_of("0123456789- ") != std::string_view::npos;
  return readings.size() == 1 && isNamed ? std::optional(readings.front()) : std::nullopt;
}

LinkName withoutNumberNamed(std::string_view text, const Topology& topology) {
  if (text.starts_with(nodeMark)) {
    return {.nodes = topology.parseHost(text.substr(nodeMark.size()))};
  }
  try {
    return {linkEndsNamed(text, topology)};
  } catch (const InputError&) {
    if (std::optional<LinkName> name = hostLinkNamed(text, topology)) {
      return *name;
    }
    throw;
  }
}

LinkName parseLinkName(std::string_view text, const Topology& topology) {
  const std::size_t mark = text.rfind('#');
  const auto number =
      mark == std::string_view::npos ? std::nullopt : toInteger(text.substr(mark + 1));
  // A switch may be called "rack #2".
  if (!number || unlessRefused([&] { return withoutNumberNamed(text, topology); })) {
    return withoutNumberNamed(text, topology);
  }
  LinkName name = withoutNumberNamed(text.substr(0, mark), topology);
  name.number = number;
  return name;
}

std::vector<PortId> portsOfNodes(const LinkName& name, const Network& network) {
  std::vector<PortId> ports;
  for (const NodeId node : name.nodes) {
    for (const NodeId rail : network.railsOf(node)) {
      if (!name.switches.first.valid() || network.switchOf(rail) == name.switches.first) {
        ports.push_back(network.portOf(rail));
      }
    }
  }
  return ports;
}

std::string whereLinksLead(const LinkName& name, const Network& network) {
  const Topology& topology = network.topology();
  if (!name.nodes.empty()) {
    return fmt::format("node {} is on switch {}", topology.descriptionOf(name.nodes.front()),
                       topology.descriptionOf(network.switchOf(name.nodes.front())));
  }
  const SwitchId id = name.switches.first;
  std::vector<std::string> neighbours;
  for (Port port = 0; port < network.portCount(id); ++port) {
    if (const SwitchId neighbour = network.neighbour(network.portId(id, port)); neighbour.valid()) {
      neighbours.push_back(topology.descriptionOf(neighbour));
    }
  }
  neighbours.erase(std::unique(neighbours.begin(), neighbours.end()), neighbours.end());
  return fmt::format("the neighbours of switch {} are {}", topology.descriptionOf(id),
                     neighbours.empty() ? "none" : join(neighbours, ", "));
}

std::string nameOfEnd(auto id, const Network& network, bool described) {
  return described ? network.topology().descriptionOf(id) : network.topology().nameOf(id);
}

}  // namespace

Ends linkEndsNamed(std::string_view text, const Topology& topology) {
  const auto read = [&](std::string_view from, std::string_view to) {
    const SwitchId first = topology.parseSwitch(from);
    return Ends(first, topology.parseSwitch(to));
  };
  if (const std::size_t dash = text.find('-'); std::ranges::count(text, '-') == 1) {
    return withErrorPlace(fmt::format("'{}'", text),
                          [&] { return read(text.substr(0, dash), text.substr(dash + 1)); });
  }
  const std::vector<Ends> readings = readingsAtDashes(text, read);
  if (readings.size() != 1) {
    throw InputError("'{}' names {}; join two switches with a dash, as in 5-6", text,
                     readings.empty() ? "no two switches" : "two switches in more than one way");
  }
  return readings.front();
}

void checkLinkName(std::string_view text, const Topology& topology) {
  parseLinkName(text, topology);
}

std::vector<PortId> linksNamed(std::string_view text, const Network& network) {
  const Topology& topology = network.topology();
  const LinkName name = parseLinkName(text, topology);
  std::vector<PortId> ports = name.nodes.empty()
                                  ? network.portsBetween(name.switches.first, name.switches.second)
                                  : portsOfNodes(name, network);
  if (ports.empty()) {
    throw InputError("{} has no link {}; {}", topology.name(), text, whereLinksLead(name, network));
  }
  if (!name.number) {
    return ports;
  }
  if (*name.number < 1 || *name.number > std::ssize(ports)) {
    throw InputError("{} has no link {}; the links there are numbered from 1 to {}",
                     topology.name(), text, ports.size());
  }
  // Both ends count alike, from the one with the lower id.
  std::ranges::sort(ports, {}, [&](PortId port) {
    return name.nodes.empty() ? std::min(port, network.peer(port)) : port;
  });
  return {ports[*name.number - 1]};
}

std::pair<std::vector<PortId>, double> slowLinksNamed(std::string_view text,
                                                      const Network& network) {
  const std::size_t equals = text.rfind('=');
  if (equals == std::string_view::npos) {
    throw InputError("'{}' gives no share of the link's rate; write it as 2-3=25%", text);
  }
  const double share = parseShare(text.substr(equals + 1));
  if (share == 0) {
    throw InputError("'{}' leaves the link no rate; kill it instead, or give a share above 0",
                     text);
  }
  const std::vector<PortId> ports = linksNamed(trim(text.substr(0, equals)), network);
  for (const PortId port : ports) {
    Rate::near(network.traits(port).rate().value() * share);
  }
  return {ports, share};
}

std::string nameOfLink(PortId port, const Network& network, bool described) {
  return nameOfEnd(network.owner(port), network, described) + "-" +
         nameOfEnd(network.neighbour(port), network, described);
}

std::string numberInTrunk(PortId port, const Network& network) {
  const PortId lower = std::min(port, network.peer(port));
  const std::vector<PortId> trunk =
      network.portsBetween(network.owner(lower), network.neighbour(lower));
  return trunk.size() > 1 ? fmt::format("#{}", 1 + std::ranges::find(trunk, lower) - trunk.begin())
                          : "";
}

std::string nameOfRail(NodeId rail, const Network& network, bool described) {
  const std::string node = nameOfEnd(network.nodeOf(rail), network, described);
  const std::string at = nameOfEnd(network.switchOf(rail), network, described);
  const bool byEnds = network.topology().hasNames() && node != at && !toInteger(node);
  const std::string name = byEnds ? node + "-" + at : std::string(nodeMark) + node;
  const std::vector<PortId> alike = portsOfNodes(
      {{byEnds ? network.switchOf(rail) : SwitchId(), SwitchId()}, {network.nodeOf(rail)}},
      network);
  const auto before =
      std::ranges::count_if(alike, [&](PortId port) { return port < network.portOf(rail); });
  return alike.size() > 1 ? fmt::format("{}#{}", name, before + 1) : name;
}

}  // namespace fabricsim
