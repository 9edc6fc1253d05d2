#include "fabricsim/faults/fault_event.hpp"

#include <algorithm>

#include "fabricsim/faults/link_names.hpp"

namespace fabricsim {
namespace {

std::vector<Part> partsNamed(std::string_view text, const Network& network) {
  const std::size_t colon = text.find(':');
  const std::string kind = canonicalName(text.substr(0, colon));
  if (colon == std::string_view::npos || (kind != "switch" && kind != "link")) {
    throw InputError("'{}' names no part; write it as switch:5 or link:2-3", text);
  }
  const std::string_view name = trim(text.substr(colon + 1));
  if (kind == "switch") {
    return {{FaultKind::Switches, network.topology().parseSwitch(name).value}};
  }
  std::vector<Part> parts;
  for (const PortId port : linksNamed(name, network)) {
    parts.push_back({FaultKind::Links, std::min(port, network.peer(port)).value});
  }
  return parts;
}

}  // namespace

bool Part::isDeadIn(const FaultSet& faults) const {
  return kind == FaultKind::Switches ? faults.switchDead(SwitchId(id))
                                     : faults.linkDead(PortId(id));
}

std::vector<PortId> Part::ports(const Network& network) const {
  if (kind == FaultKind::Links) {
    return {PortId(id)};
  }
  std::vector<PortId> all(network.portCount(SwitchId(id)));
  for (Port port = 0; port < std::ssize(all); ++port) {
    all[port] = network.portId(SwitchId(id), port);
  }
  return all;
}

bool FaultEvent::applyTo(FaultSet& faults) const {
  if (part.isDeadIn(faults) != repairs) {
    return false;
  }
  if (part.kind == FaultKind::Switches) {
    repairs ? faults.repairSwitch(SwitchId(part.id)) : faults.killSwitch(SwitchId(part.id));
  } else {
    repairs ? faults.repairLink(PortId(part.id)) : faults.killLink(PortId(part.id));
  }
  return true;
}

std::vector<FaultEvent> resolveEvents(std::vector<WrittenEvent> written, FaultSet faults) {
  std::ranges::stable_sort(written, {}, &WrittenEvent::cycle);
  std::vector<FaultEvent> events;
  for (const WrittenEvent& event : written) {
    withErrorPlace(event.place, [&] {
      for (const Part part : partsNamed(event.part, faults.network())) {
        events.push_back({event.cycle, event.repairs, part});
        if (!events.back().applyTo(faults)) {
          throw InputError("{} is {} at cycle {}", event.part,
                           event.repairs ? "not dead, so it cannot be repaired"
                                         : "already dead, so it cannot fail",
                           event.cycle);
        }
      }
    });
  }
  return events;
}

}  // namespace fabricsim
