#include "fabricsim/faults/named_faults.hpp"

#include <string>

namespace fabricsim {
namespace {

SwitchId parseSwitch(std::string_view text) {
  const std::optional<std::int64_t> id = toInteger(text);
  if (!id || *id < 0 || *id >= SwitchId::none) {
    throw InputError("'{}' is not a switch id; ids are whole numbers from 0", text);
  }
  return SwitchId(static_cast<std::uint32_t>(*id));
}

NamedFaults::Link parseLink(std::string_view text) {
  const std::vector<std::string> ends = split(text, '-');
  if (ends.size() != 2 || ends[0].empty() || ends[1].empty()) {
    throw InputError("'{}' is not a link; join two switch ids with a dash, as in 5-6", text);
  }
  return {parseSwitch(ends[0]), parseSwitch(ends[1])};
}

std::string showSwitch(SwitchId id) { return std::to_string(id.value); }

std::string showLink(const NamedFaults::Link& link) {
  return showSwitch(link.from) + "-" + showSwitch(link.to);
}

std::string neighbourList(const Network& network, SwitchId id) {
  std::vector<std::string> neighbours;
  for (Port port = 0; port < network.portCount(id); ++port) {
    if (const SwitchId neighbour = network.neighbour(network.portId(id, port)); neighbour.valid()) {
      neighbours.push_back(showSwitch(neighbour));
    }
  }
  return neighbours.empty() ? "none" : join(neighbours, ", ");
}

}  // namespace

void NamedFaults::declare(OptionSet& options) {
  options.add("dead-switches", "Switches to kill, by id, as in 3,7", switches,
              listOf<SwitchId>({"ID", parseSwitch, showSwitch}));
  options.add("dead-links", "Links to kill, by their switches' ids, as in 0-1,5-6", links,
              listOf<Link>({"ID-ID", parseLink, showLink}));
}

void NamedFaults::checkIds(const Topology& topology) const {
  const auto check = [&, count = topology.size().switches](SwitchId id, std::string_view option) {
    if (id.value >= count) {
      throw InputError("{}: {} has no switch {}; its switches are 0 to {}", option, topology.name(),
                       id.value, count - 1);
    }
  };
  for (const SwitchId id : switches) {
    check(id, "dead-switches");
  }
  for (const Link& link : links) {
    check(link.from, "dead-links");
    check(link.to, "dead-links");
  }
}

FaultSet NamedFaults::applyTo(const Network& network) const {
  checkIds(network.topology());
  FaultSet faults(network);
  for (const SwitchId id : switches) {
    faults.killSwitch(id);
  }
  for (const Link& link : links) {
    const std::vector<PortId> ports = network.portsBetween(link.from, link.to);
    if (ports.empty()) {
      throw InputError("dead-links: {} has no link {}; the neighbours of switch {} are {}",
                       network.topology().name(), showLink(link), link.from.value,
                       neighbourList(network, link.from));
    }
    for (const PortId port : ports) {
      faults.killLink(port);
    }
  }
  return faults;
}

}  // namespace fabricsim
