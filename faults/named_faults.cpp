#include "fabricsim/faults/named_faults.hpp"

#include "fabricsim/faults/link_names.hpp"

namespace fabricsim {
namespace {

SwitchId switchNamed(const std::string& text, const Topology& topology) {
  return withErrorPlace("dead-switches", [&] { return topology.parseSwitch(text); });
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
    withErrorPlace("dead-links", [&] { return linkEndsNamed(text, topology); });
  }
}

FaultSet NamedFaults::applyTo(const Network& network) const {
  const Topology& topology = network.topology();
  FaultSet faults(network);
  for (const std::string& text : switches) {
    faults.killSwitch(switchNamed(text, topology));
  }
  for (const std::string& text : links) {
    for (const PortId port :
         withErrorPlace("dead-links", [&] { return linksNamed(text, network); })) {
      faults.killLink(port);
    }
  }
  return faults;
}

}  // namespace fabricsim
