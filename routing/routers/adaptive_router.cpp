#include "fabricsim/routing/routers/adaptive_router.hpp"

#include <algorithm>

namespace fabricsim {

RouterTraits AdaptiveRouter::traits() const {
  const int escapeClasses = std::min(escape_->traits().classes, RouterTraits::unboundedClasses - 1);
  return {
      .classes = 1 + escapeClasses, .mayRevisit = false, .adaptive = true, .firstEscapeClass = 1};
}

void AdaptiveRouter::route(const SwitchView& here, RouteState& packet, Steps& steps) const {
  const int held = std::exchange(packet.vcClass, std::max(0, packet.vcClass - 1));
  escape_->route(here, packet, steps);
  packet.vcClass = held;
  if (steps.empty()) {
    return;
  }
  // No escape channel waits for a packet that comes from outside them, so its classes start anew.
  Step escape = steps.front();
  escape.vcClass = held == 0 && here.neighbour(here.entry()).valid() ? 1 : 1 + escape.vcClass;

  if (held > 0 && packet.spansBuffers) {
    steps.assign(1, escape);
    return;
  }

  // The escape's port wins a tie, so an idle network keeps that router's balance of load.
  steps.assign(1, {escape.port, 0, escape.memo});
  const int hops = topology_.hopsBetween(here.id(), packet.target);
  for (Port port = 0; port < here.portCount(); ++port) {
    if (port != escape.port && here.usable(port, packet) &&
        topology_.hopsBetween(here.neighbour(port), packet.target) < hops) {
      const int room = here.freeFlits(port, 0);
      const auto isFuller = [&](const Step& other) { return here.freeFlits(other.port, 0) < room; };
      steps.insert(std::ranges::find_if(steps, isFuller), {port, 0, escape.memo});
    }
  }
  steps.push_back(escape);
}

}  // namespace fabricsim
