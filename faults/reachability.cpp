#include "fabricsim/faults/reachability.hpp"

#include <array>

#include <boost/pending/disjoint_sets.hpp>

namespace fabricsim {

std::string_view outcomeName(Outcome outcome) {
  constexpr std::array names{"delivered", "endpoint", "partition", "router", "in_flight"};
  return names.at(static_cast<std::size_t>(outcome));
}

Reachability::Reachability(const FaultSet& faults)
    : network_(&faults.network()),
      component_(network_->switchCount()),
      linkDead_(network_->railCount()) {
  boost::disjoint_sets_with_storage<> sets(network_->switchCount());
  for (const PortId link : network_->switchLinks()) {
    if (faults.open(link)) {
      sets.union_set(network_->owner(link).value, network_->neighbour(link).value);
    }
  }
  for (const SwitchId id : network_->switches()) {
    if (!faults.switchDead(id)) {
      component_[id] = SwitchId(sets.find_set(id.value));
    }
  }
  for (const NodeId rail : network_->rails()) {
    linkDead_[rail.value] = faults.linkDead(network_->portOf(rail));
  }
}

bool Reachability::nodesConnected(NodeId from, NodeId to) const {
  for (NodeId start = from; start.valid(); start = network_->railAfter(start)) {
    for (NodeId end = to; end.valid(); end = network_->railAfter(end)) {
      if (railsConnected(start, end)) {
        return true;
      }
    }
  }
  return false;
}

Outcome Reachability::reasonForLoss(NodeId source, NodeId destination) const {
  if (!nodesConnected(source, source) || !nodesConnected(destination, destination)) {
    return Outcome::Endpoint;
  }
  return nodesConnected(source, destination) ? Outcome::Router : Outcome::Partition;
}

}  // namespace fabricsim
