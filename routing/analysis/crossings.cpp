#include "fabricsim/routing/analysis/crossings.hpp"

#include "fabricsim/base/error.hpp"
#include "fabricsim/routing/analysis/pair_routes.hpp"

namespace fabricsim {

void Crossings::checkRouter(const Navigator& navigator) {
  if (const RouterTraits& router = navigator.traits();
      router.dependsOnLoad() || router.draws || (router.mayRevisit && navigator.faults().any())) {
    throw InputError(
        "router '{}' has no fixed routes that a failure could cut; choose a router with fixed "
        "routes, such as table or balanced",
        navigator.routerName());
  }
}

Crossings::Crossings(Navigator& navigator)
    : switches(navigator.network().switchCount()), links(navigator.network().portCount()) {
  const Network& network = navigator.network();
  std::vector<NodeId> nodes = liveNodes(navigator.faults());
  std::ranges::sort(nodes, {}, [&](NodeId node) { return network.placeOf(node); });
  PairRoutes routes(navigator);
  std::pair<SwitchId, NodeId> found;
  const auto add = [&](RailPair rails, double share) {
    const std::pair ends(network.switchOf(rails.source), rails.destination);
    if (std::exchange(found, ends) != ends || !navigator.traits().ignoresSourceNode) {
      routes.find(rails.source, rails.destination);
    }
    if (routes.arrivals().empty()) {
      return;
    }
    switches[ends.first] += share;
    links[network.portOf(rails.source)] += share;
    links[network.portOf(rails.destination)] += share;
    for (const auto& [channel, chance] : routes.uses()) {
      switches[network.neighbour(channel)] += share * chance;
      links[channel] += share * chance;
      links[network.peer(channel)] += share * chance;
    }
  };
  for (const NodeId destination : nodes) {
    for (const NodeId source : nodes) {
      if (source != destination) {
        navigator.rails().forEach(source, destination, add);
      }
    }
  }
}

}  // namespace fabricsim
