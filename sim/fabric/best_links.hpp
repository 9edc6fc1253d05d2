#pragma once

#include <algorithm>
#include <limits>

#include "fabricsim/sim/fabric/fabric_config.hpp"

namespace fabricsim {

/// For bounds: the least delay and the greatest width among node links, and among switch links.
struct BestLinks {
  BestLinks(const Network& network, const FabricConfig& config) {
    for (const NodeId node : network.nodes()) {
      nodeDelay = std::min(nodeDelay, config.delayOf(network.traits(network.portOf(node))));
      nodeWidth = std::max(nodeWidth, config.widthAt(network, network.portOf(node)));
    }
    for (const PortId link : network.switchLinks()) {
      delay = std::min(delay, config.delayOf(network.traits(link)));
      width = std::max(width, config.widthAt(network, link));
    }
  }

  int nodeDelay = std::numeric_limits<int>::max();
  int nodeWidth = 1;
  int delay = std::numeric_limits<int>::max();
  int width = 1;
};

}  // namespace fabricsim
