#include <algorithm>

#include "fabricsim/sim/fabric/cut_through/cut_through_fabric.hpp"

namespace fabricsim {

SwitchModel cutThroughModel() {
  return {.name = "cut-through",
          .help = "whole packets",
          .make = [](const Network& network,
                     const FabricConfig& config) -> std::unique_ptr<FabricModel> {
            return std::make_unique<CutThroughFabric>(network, config);
          },
          .idleBytes =
              [](const TopologySize& size, const FabricConfig& config) {
                const double channelBytes =
                    sizeof(LinkEnd) +
                    sizeof(Lane) * std::max(0.0, 1.0 * config.vcs - LinkEnd::inlineLanes);
                return channelBytes * (size.ports + size.nodes + size.furtherRails) +
                       20.0 * size.switches + 8.0 * size.nodes;
              },
          .headCycles = [](const FabricConfig& config) { return config.switchDelay; },
          .creditCycles = [](const FabricConfig& config, Rate rate) -> Cycle {
            return rate.cyclesFor(config.packetFlits);
          },
          .tailCycles = [](const FabricConfig& /*config*/, int flits, std::span<const Rate> rates)
              -> Cycle { return std::ranges::min(rates, std::less<>()).cyclesFor(flits); }};
}

}  // namespace fabricsim
