#include "fabricsim/faults/link_names.hpp"

#include <algorithm>

#include "fabricsim/base/error.hpp"
#include "fabricsim/base/text.hpp"

namespace fabricsim {
namespace {

using Ends = std::pair<SwitchId, SwitchId>;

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

/// Names may have dashes of their own, so every dash is tried.
Ends linkEndsNamed(std::string_view text, const Topology& topology) {
  std::vector<Ends> readings;
  for (std::size_t dash = text.find('-'); dash != std::string_view::npos;
       dash = text.find('-', dash + 1)) {
    try {
      readings.emplace_back(topology.parseSwitch(text.substr(0, dash)),
                            topology.parseSwitch(text.substr(dash + 1)));
    } catch (const InputError& error) {
      if (std::ranges::count(text, '-') == 1) {
        throw InputError("'{}': {}", text, error.what());
      }
    }
  }
  if (readings.size() != 1) {
    throw InputError("'{}' names {}; join two switches with a dash, as in 5-6", text,
                     readings.empty() ? "no two switches" : "two switches in more than one way");
  }
  return readings.front();
}

std::vector<PortId> linksNamed(std::string_view text, const Network& network) {
  const Topology& topology = network.topology();
  const auto [from, to] = linkEndsNamed(text, topology);
  std::vector<PortId> ports = network.portsBetween(from, to);
  if (ports.empty()) {
    throw InputError("{} has no link {}; the neighbours of switch {} are {}", topology.name(), text,
                     topology.nameOf(from), neighbourList(network, from));
  }
  return ports;
}

}  // namespace fabricsim
