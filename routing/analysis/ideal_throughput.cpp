#include "fabricsim/routing/analysis/ideal_throughput.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace fabricsim {
namespace {

double flowCount(const Topology& topology) {
  const TopologySize size = topology.size();
  return static_cast<double>(std::min(size.nodes, size.switches)) * size.ports;
}

}  // namespace

Demands::Demands(const FaultSet& faults)
    : faults_(faults),
      reachability_(faults),
      betweenSwitches_(faults.network().switchCount()),
      onNodeLinks_(faults.network().channelCount()) {}

void Demands::add(NodeId source, NodeId destination, double flitsPerCycle) {
  const Network& network = faults_.network();
  const SwitchId from = network.switchOf(source);
  const SwitchId to = network.switchOf(destination);
  added_ += flitsPerCycle;
  onNodeLinks_[network.channelFrom(source)] += flitsPerCycle;
  if (reachability_.connected(from, to)) {
    connected_ += flitsPerCycle;

    onNodeLinks_[network.portOf(destination)] += flitsPerCycle;
    betweenSwitches_[to].resize(network.switchCount());
    betweenSwitches_[to][from] += flitsPerCycle;
  }
}

std::optional<IdealThroughput> Demands::ideal(std::optional<int> nodeLinkWidth) const {
  if (connected_ == 0) {
    return std::nullopt;
  }
  const Network& network = faults_.network();
  // No routing changes what a node's link carries.
  std::pair limit(std::numeric_limits<double>::infinity(), PortId());
  for (const NodeId node : network.nodes()) {
    const int rate = nodeLinkWidth.value_or(network.traits(network.portOf(node)).width);
    for (const PortId channel : {network.channelFrom(node), network.portOf(node)}) {
      if (onNodeLinks_[channel] > 0) {
        limit = std::min(limit, {rate / onNodeLinks_[channel], channel});
      }
    }
  }

  IdealThroughput ideal = maximumConcurrentFlow(faults_, betweenSwitches_, limit.first);
  if (limit.first < ideal.high) {
    ideal.high = limit.first;
    ideal.lengths.assign(network.channelCount(), 0);
    ideal.lengths[limit.second] = 1;
  }
  ideal.low = std::min(ideal.low, ideal.high);
  ideal.lengths.resize(network.channelCount());
  ideal.flits.resize(network.channelCount());
  std::ranges::transform(ideal.flits, onNodeLinks_, ideal.flits.begin(), std::plus());
  return ideal;
}

double idealBytes(const Topology& topology) { return 1.5 * sizeof(double) * flowCount(topology); }

std::string whyTooLargeForIdeal(const Topology& topology) {
  constexpr double mostFlows = 1.5e8;
  constexpr std::uint32_t mostNodes = 20'000;
  if (topology.size().nodes > mostNodes) {
    return fmt::format("it has {} nodes, and the limit is {}", topology.size().nodes, mostNodes);
  }
  return flowCount(topology) > mostFlows
             ? fmt::format("its switches times its switch ports make {:.2g}, and the limit is {:g}",
                           flowCount(topology), mostFlows)
             : "";
}

}  // namespace fabricsim
