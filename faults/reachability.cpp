#include "fabricsim/faults/reachability.hpp"

#include <array>

#include <boost/pending/disjoint_sets.hpp>

namespace fabricsim {

std::string_view outcomeName(Outcome outcome) {
  constexpr std::array names{"delivered", "endpoint", "partition", "router", "in_flight"};
  return names.at(static_cast<std::size_t>(outcome));
}

Reachability::Reachability(const FaultSet& faults)
    : network_(&faults.network()), component_(network_->switchCount()) {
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
}

Outcome Reachability::reasonForLoss(NodeId source, NodeId destination) const {
  const SwitchId from = network_->switchOf(source);
  const SwitchId to = network_->switchOf(destination);
  if (!component_[from].valid() || !component_[to].valid()) {
    return Outcome::Endpoint;
  }
  return connected(from, to) ? Outcome::Router : Outcome::Partition;
}

}  // namespace fabricsim
