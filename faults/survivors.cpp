#include "fabricsim/faults/survivors.hpp"

#include "fabricsim/topologies/graph/graph.hpp"

namespace fabricsim {

GraphPlan survivingPlan(const FaultSet& faults) {
  const Network& network = faults.network();
  const Topology& topology = network.topology();
  GraphPlan plan{topology.name()};
  if (const auto* graph = topology.as<Graph>()) {
    plan.units = graph->plan().units;
  }
  IdVector<SwitchId, SwitchId> renumbered(network.switchCount());
  for (const SwitchId id : network.switches()) {
    if (!faults.switchDead(id)) {
      renumbered[id] = SwitchId(static_cast<std::uint32_t>(plan.switches.size()));
      plan.switches.push_back({topology.nameOf(id)});
    }
  }
  for (const NodeId node : liveNodes(faults)) {
    const NodeId id(static_cast<std::uint32_t>(plan.nodes.size()));
    for (const NodeId rail : network.railsOf(node)) {
      GraphPlan::Node cable{topology.nameOf(node), renumbered[network.switchOf(rail)],
                            network.traits(network.portOf(rail))};
      if (rail == faults.liveRailOf(node)) {
        plan.nodes.push_back(std::move(cable));
      } else if (!faults.railCutOff(rail)) {
        plan.furtherRails.push_back({id, std::move(cable)});
      }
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
