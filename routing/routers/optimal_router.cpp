#include "fabricsim/routing/routers/optimal_router.hpp"

#include <utility>

namespace fabricsim {

OptimalRouter::OptimalRouter(const FaultSet& faults, std::unique_ptr<const Router> guide)
    : faults_(faults),
      reachability_(faults),
      classRule_(faults.network().topology()),
      guide_("optimal", std::move(guide), faults, false),
      search_(faults) {}

RouterTraits OptimalRouter::traits() const {
  if (!faults_.any()) {
    return guide_.traits();
  }
  return {.classes = RouterTraits::unboundedClasses, .mayRevisit = false};
}

void OptimalRouter::planRoute(RouteState& packet) {
  const SwitchId first = faults_.network().switchOf(packet.source);
  if (!reachability_.connected(first, packet.target)) {
    return;
  }
  const auto note = [&](const SwitchView& /*here*/, const Step& step) {
    packet.notes.push_back(step.port);
  };
  guide_.startOn(scout_, {packet.source, packet.destination}, 0, 0);
  if (!guide_.follow(scout_, note)) {
    packet.notes.clear();
    search_.find(first, packet.target, faults_.network().placeOf(packet.destination), packet.notes);
  }
}

[[gnu::flatten]] void OptimalRouter::chooseSteps(const SwitchView& here, RouteState& packet,
                                                 Steps& steps) {
  if (packet.notes.empty()) {
    return;
  }
  // Only a fault during the run can bar a planned port.
  if (!here.usable(static_cast<Port>(packet.notes[packet.hops]), packet)) {
    packet.notes.resize(packet.hops);
    if (!reachability_.connected(here.id(), packet.target)) {
      packet.notes.clear();
      return;
    }
    search_.find(here.id(), packet.target, faults_.network().placeOf(packet.destination),
                 packet.notes);
  }
  const auto exit = static_cast<Port>(packet.notes[packet.hops]);
  steps.push_back({exit, classRule_.classOf(here, exit, packet.vcClass)});
}

}  // namespace fabricsim
