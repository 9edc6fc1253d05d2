#include "fabricsim/routing/routers/ugal_router.hpp"

#include <limits>

namespace fabricsim {

void UgalOptions::declare(OptionSet& options) {
  options.add("ugal-threshold",
              "By how much ugal favours the direct route, in queued flits times hops", threshold,
              integerIn(0, 1'000'000'000));
}

RouterTraits UgalRouter::traits() const {
  RouterTraits traits = ValiantRouter::traits();
  traits.readsCredits = true;
  return traits;
}

void UgalRouter::route(const SwitchView& here, RouteState& packet, Steps& steps) const {
  if (packet.hops == 0 && packet.choice < waypointCount()) {
    const SwitchId destination = destinationOf(packet);
    const auto costBy = [&](SwitchId goal) {
      const std::optional<Step> step = stepTowards(goal, here, packet);
      const double hops = hopsBetween(here.id(), goal) + hopsBetween(goal, destination);
      return step ? hops * here.queuedFlits(step->port) : std::numeric_limits<double>::infinity();
    };
    if (costBy(destination) <= costBy(packet.target) + options_.threshold) {
      packet.target = destination;
    }
  }
  ValiantRouter::route(here, packet, steps);
}

}  // namespace fabricsim
