#include "fabricsim/routing/routers/multipath_router.hpp"

#include <algorithm>

#include "fabricsim/topologies/families/grid_paths.hpp"

namespace fabricsim {

MultipathRouter::MultipathRouter(const FaultSet& faults)
    : faults_(faults),
      classRule_(faults.network().topology(), passesInConstructedPath),
      paths_(faults),
      search_(faults) {}

RouterTraits MultipathRouter::traits() const {
  return {.classes =
              faults_.any() ? RouterTraits::unboundedClasses : classRule_.classesOfDisjointPaths(),
          .mayRevisit = false,
          .spreads = true};
}

const PathSet& MultipathRouter::pathsBetween(NodeId source, NodeId destination) {
  const Network& network = faults_.network();
  return paths_.between(network.switchOf(source), network.switchOf(destination));
}

int MultipathRouter::countRoutes(NodeId source, NodeId destination) {
  return std::max(1, static_cast<int>(pathsBetween(source, destination).size()));
}

void MultipathRouter::planRoute(RouteState& packet) {
  if (const PathSet& paths = pathsBetween(packet.source, packet.destination); !paths.empty()) {
    const PathSet::Path path = paths[packet.choice];
    packet.notes.assign(path.begin(), path.end());
  }
}

void MultipathRouter::chooseSteps(const SwitchView& here, RouteState& packet, Steps& steps) {
  if (packet.notes.empty()) {
    return;
  }
  // Only a fault during the run can bar a planned port. Any shortest way on will then do.
  if (!here.usable(static_cast<Port>(packet.notes[packet.hops]), packet)) {
    packet.notes.resize(packet.hops);
    if (!search_.find(here.id(), packet.target, packet.destination.value, packet.notes)) {
      packet.notes.clear();
      return;
    }
  }
  const auto exit = static_cast<Port>(packet.notes[packet.hops]);
  steps.push_back({exit, classRule_.classOf(here, exit, packet.vcClass)});
}

}  // namespace fabricsim
