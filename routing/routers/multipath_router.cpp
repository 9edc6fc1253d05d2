#include "fabricsim/routing/routers/multipath_router.hpp"

#include <algorithm>

#include "fabricsim/topologies/grid_paths.hpp"

namespace fabricsim {
namespace {

int healthyClasses(const Topology& topology) {
  if (const auto* grid = dynamic_cast<const Grid*>(&topology);
      grid != nullptr && grid->isSymmetric()) {
    return axisOrderClasses(*grid) * (grid->axes().size() > 1 ? passesInConstructedPath : 1);
  }
  if (const auto* tree = dynamic_cast<const Tree*>(&topology)) {
    // Two leaves have k disjoint shortest paths, unless they are linked: then some cross thrice.
    const bool leavesAreLinked = tree->kind() == Tree::Kind::Mikant && tree->n() == 2;
    return directTreeClasses(*tree) + (leavesAreLinked ? 1 : 0);
  }
  return RouterTraits::unboundedClasses;
}

}  // namespace

MultipathRouter::MultipathRouter(const FaultSet& faults)
    : faults_(faults),
      classRule_(faults.network().topology(), passesInConstructedPath),
      paths_(faults),
      search_(faults) {}

RouterTraits MultipathRouter::traits() const {
  return {.classes = faults_.any() ? RouterTraits::unboundedClasses
                                   : healthyClasses(faults_.network().topology()),
          .mayRevisit = false,
          .spreads = true};
}

const PathSet& MultipathRouter::pathsBetween(NodeId source, NodeId destination) const {
  const Network& network = faults_.network();
  return paths_.between(network.switchOf(source), network.switchOf(destination));
}

int MultipathRouter::choiceCount(NodeId source, NodeId destination) const {
  return std::max(1, static_cast<int>(pathsBetween(source, destination).size()));
}

void MultipathRouter::prepare(RouteState& packet) const {
  if (const PathSet& paths = pathsBetween(packet.source, packet.destination); !paths.empty()) {
    const PathSet::Path path = paths[packet.choice];
    packet.notes.assign(path.begin(), path.end());
  }
}

void MultipathRouter::route(const SwitchView& here, RouteState& packet, Steps& steps) const {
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
