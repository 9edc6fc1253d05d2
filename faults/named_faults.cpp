#include "fabricsim/faults/named_faults.hpp"

#include <algorithm>

namespace fabricsim {
namespace {

using Ends = std::pair<SwitchId, SwitchId>;

SwitchId switchNamed(const std::string& text, const Topology& topology) {
  return withErrorPlace("dead-switches", [&] { return topology.parseSwitch(text); });
}

/// Names may have dashes of their own, so every dash is tried.
Ends linkNamed(std::string_view text, const Topology& topology) {
  std::vector<Ends> readings;
  for (std::size_t dash = text.find('-'); dash != std::string_view::npos;
       dash = text.find('-', dash + 1)) {
    try {
      readings.emplace_back(topology.parseSwitch(text.substr(0, dash)),
                            topology.parseSwitch(text.substr(dash + 1)));
    } catch (const InputError& error) {
      if (std::ranges::count(text, '-') == 1) {
        throw InputError("dead-links: '{}': {}", text, error.what());
      }
    }
  }
  if (readings.size() != 1) {
    throw InputError("dead-links: '{}' names {}; join two switches with a dash, as in 5-6", text,
                     readings.empty() ? "no two switches" : "two switches in more than one way");
  }
  return readings.front();
}

std::string neighbourList(const Network& network, SwitchId id) {
  std::vector<std::string> neighbours;
  for (Port port = 0; port < network.portCount(id); ++port) {
    if (const SwitchId neighbour = network.neighbour(network.portId(id, port)); neighbour.valid()) {
      neighbours.push_back(network.topology().nameOf(neighbour));
    }
  }
  neighbours.erase(std::unique(neighbours.begin(), neighbours.end()), neighbours.end());
  return neighbours.empty() ? "none" : join(neighbours, ", ");
}

}  // namespace

void NamedFaults::declare(OptionSet& options) {
  options.add("dead-switches", "Switches to kill, by id or name, as in 3,7", switches,
              listOf(anyText("ID")));
  options.add("dead-links", "Links to kill, by their switches, as in 0-1,5-6", links,
              listOf(anyText("ID-ID")));
}

void NamedFaults::checkIds(const Topology& topology) const {
  for (const std::string& text : switches) {
    switchNamed(text, topology);
  }
  for (const std::string& text : links) {
    linkNamed(text, topology);
  }
}

FaultSet NamedFaults::applyTo(const Network& network) const {
  const Topology& topology = network.topology();
  FaultSet faults(network);
  for (const std::string& text : switches) {
    faults.killSwitch(switchNamed(text, topology));
  }
  for (const std::string& text : links) {
    const auto [from, to] = linkNamed(text, topology);
    const std::vector<PortId> ports = network.portsBetween(from, to);
    if (ports.empty()) {
      throw InputError("dead-links: {} has no link {}; the neighbours of switch {} are {}",
                       topology.name(), text, topology.nameOf(from), neighbourList(network, from));
    }
    for (const PortId port : ports) {
      faults.killLink(port);
    }
  }
  return faults;
}

}  // namespace fabricsim
