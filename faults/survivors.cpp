#include "fabricsim/faults/survivors.hpp"

namespace fabricsim {

GraphPlan survivingPlan(const FaultSet& faults) {
  const Network& network = faults.network();
  const Topology& topology = network.topology();
  GraphPlan plan{topology.name()};
  IdVector<SwitchId, SwitchId> renumbered(network.switchCount());
  for (const SwitchId id : network.switches()) {
    if (!faults.switchDead(id)) {
      renumbered[id] = SwitchId(static_cast<std::uint32_t>(plan.switches.size()));
      plan.switches.push_back({topology.nameOf(id)});
    }
  }
  for (const NodeId node : network.nodes()) {
    if (!faults.nodeCutOff(node)) {
      plan.nodes.push_back({topology.nameOf(node), renumbered[network.switchOf(node)],
                            network.traits(network.portOf(node))});
    }
  }
  for (const PortId link : network.switchLinks()) {
    if (faults.open(link)) {
      plan.links.push_back({renumbered[network.owner(link)], renumbered[network.neighbour(link)],
                            network.traits(link)});
    }
  }
  return plan;
}

}  // namespace fabricsim
