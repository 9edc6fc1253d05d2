#include "fabricsim/sim/fabric/fabric_model.hpp"

#include "fabricsim/sim/fabric/cut_through/cut_through_fabric.hpp"
#include "fabricsim/sim/fabric/wormhole/wormhole_fabric.hpp"

namespace fabricsim {

std::unique_ptr<FabricModel> makeFabric(const Network& network, const FabricConfig& config) {
  if (config.isWormhole()) {
    return std::make_unique<WormholeFabric>(network, config);
  }
  return std::make_unique<CutThroughFabric>(network, config);
}

double fabricBytes(const Topology& topology, const FabricConfig& config) {
  const TopologySize size = topology.size();
  if (config.isWormhole()) {
    const double arbiters =
        2.0 * config.vcs + config.pipeline.inputSpeedup + config.pipeline.outputSpeedup;
    return (size.ports + size.nodes + size.furtherRails) *
           (sizeof(Inlet) + 1.0 * sizeof(FlitBuffer) * config.vcs +
            arbiters * Allocator::bytesOfArbiter());
  }
  const double channelBytes =
      sizeof(LinkEnd) + sizeof(Lane) * std::max(0.0, 1.0 * config.vcs - LinkEnd::inlineLanes);
  return channelBytes * (size.ports + size.nodes + size.furtherRails) + 20.0 * size.switches +
         8.0 * size.nodes;
}

double packetsBytes(double packets) { return 1.5 * sizeof(Packet) * packets; }

double packetCapacity(const Topology& topology, const FabricConfig& config) {
  const int inBuffer = config.bufferFlits / config.packetFlits + (config.isWormhole() ? 1 : 0);
  return 1.0 * topology.size().ports * config.vcs * inBuffer;
}

}  // namespace fabricsim
