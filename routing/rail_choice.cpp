#include "fabricsim/routing/rail_choice.hpp"

namespace fabricsim {

RailChoice::RailChoice(const FaultSet& faults) : faults_(&faults) {
  if (faults.network().joinsHosts()) {
    reachability_.emplace(faults);
  }
}

std::vector<RailPair> RailChoice::between(NodeId source, NodeId destination) const {
  const Network& network = faults_->network();
  std::vector<RailPair> nearest;
  int leastHops = Topology::unreachable;
  for (NodeId from = source; reachability_ && from.valid(); from = network.railAfter(from)) {
    for (NodeId to = destination; to.valid(); to = network.railAfter(to)) {
      if (!reachability_->railsConnected(from, to)) {
        continue;
      }
      const int hops = network.topology().hopsBetween(network.switchOf(from), network.switchOf(to));
      if (hops < leastHops) {
        leastHops = hops;
        nearest.clear();
      }
      if (hops == leastHops) {
        nearest.push_back({from, to});
      }
    }
  }
  if (nearest.empty()) {
    const auto anyOf = [&](NodeId node) {
      return faults_->nodeCutOff(node) ? node : faults_->liveRailOf(node);
    };
    nearest.push_back({anyOf(source), anyOf(destination)});
  }
  return nearest;
}

}  // namespace fabricsim
