#include "fabricsim/sim/fabric/fabric_model.hpp"

#include "fabricsim/sim/fabric/cut_through/cut_through_fabric.hpp"

namespace fabricsim {

std::unique_ptr<FabricModel> makeFabric(const Network& network, const FabricConfig& config) {
  return std::make_unique<CutThroughFabric>(network, config);
}

double fabricBytes(const Topology& topology, const FabricConfig& config) {
  const TopologySize size = topology.size();
  const double channelBytes =
      sizeof(LinkEnd) + sizeof(Lane) * std::max(0.0, 1.0 * config.vcs - LinkEnd::inlineLanes);
  return channelBytes * (size.ports + size.nodes) + 20.0 * size.switches + 8.0 * size.nodes;
}

double packetsBytes(double packets) { return 1.5 * sizeof(Packet) * packets; }

double packetCapacity(const Topology& topology, const FabricConfig& config) {
  const int inBuffer = config.bufferFlits / config.packetFlits;
  return 1.0 * topology.size().ports * config.vcs * inBuffer;
}

}  // namespace fabricsim
