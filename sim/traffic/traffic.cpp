#include "fabricsim/sim/traffic/traffic.hpp"

namespace fabricsim {

std::vector<NodeId> sendersOf(const Traffic& traffic, const Network& network) {
  std::vector<NodeId> senders;
  for (const NodeId node : network.nodes()) {
    if (traffic.sends(node)) {
      senders.push_back(node);
    }
  }
  return senders;
}

}  // namespace fabricsim
