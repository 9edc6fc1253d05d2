#include "fabricsim/routing/routers/graph_router.hpp"

#include <algorithm>

#include "fabricsim/routing/rules/port_spread.hpp"
#include "fabricsim/routing/rules/vc_classes.hpp"

namespace fabricsim {

RouterTraits GraphRouter::traits() const {
  const Topology& topology = faults_.network().topology();
  // A peak takes two hops, so a shortest path has at most half as many peaks as hops.
  const bool bounded = topology.knowsAllDistances() && !(detours_ && faults_.any());
  return {.classes = bounded ? 1 + topology.diameterHops() / 2 : RouterTraits::unboundedClasses,
          .mayRevisit = detours_};
}

void GraphRouter::chooseSteps(const SwitchView& here, RouteState& packet, Steps& steps) {
  const Network& network = faults_.network();
  const int hops = network.topology().hopsBetween(here.id(), packet.target);
  if (hops == Topology::unreachable) {
    return;
  }
  productive_.clear();
  for (Port port = 0; port < here.portCount(); ++port) {
    const SwitchId next = here.neighbour(port);
    if (next.valid() && network.topology().hopsBetween(next, packet.target) < hops) {
      productive_.push_back(port);
    }
  }

  const PortSpread spread(packet, packet.memo, productive_.size(), network);
  const auto offer = [&](Port port) {
    if (steps.empty() && here.usable(port, packet)) {
      steps.push_back({port, classByPeaks(here, port, packet.vcClass), spread.next});
    }
  };
  for (std::size_t tried = 0; tried < std::min<std::size_t>(portsTried_, productive_.size());
       ++tried) {
    offer(productive_[(spread.first + tried) % productive_.size()]);
  }
  for (Port port = 0; detours_ && steps.empty() && port < here.portCount(); ++port) {
    offer(port);
  }
}

}  // namespace fabricsim
