#pragma once

#include <algorithm>
#include <limits>

#include "fabricsim/sim/fabric/fabric_config.hpp"

namespace fabricsim {

/// For bounds: the least delay and the greatest rate among nodes, and among switch links. A node
/// has the rate of all its rails together.
struct BestLinks {
  BestLinks(const Network& network, const FabricConfig& config) {
    for (const NodeId node : network.nodes()) {
      double sum = 0;
      for (NodeId rail = node; rail.valid(); rail = network.railAfter(rail)) {
        nodeDelay = std::min(nodeDelay, config.delayOf(network.traits(network.portOf(rail))));
        sum += config.rateAt(network, network.portOf(rail)).value();
      }
      nodeRate = std::max(nodeRate, sum);
    }
    for (const PortId link : network.switchLinks()) {
      delay = std::min(delay, config.delayOf(network.traits(link)));
      rate = std::max(rate, config.rateAt(network, link).value());
    }
  }

  int nodeDelay = std::numeric_limits<int>::max();
  double nodeRate = 0;
  int delay = std::numeric_limits<int>::max();
  double rate = 0;
};

}  // namespace fabricsim
