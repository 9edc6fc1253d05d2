#pragma once

#include <cstdint>
#include <vector>

#include "fabricsim/base/random.hpp"
#include "fabricsim/faults/fault_set.hpp"

namespace fabricsim {

/// A part of one source's packets.
struct Flow {
  NodeId destination;
  double share;
};

/// Who sends to whom. Nodes on dead switches take no part, and only in BookSim's patterns does a
/// node address itself.
class Traffic {
 public:
  virtual ~Traffic() = default;

  virtual bool sends(NodeId source) const = 0;
  /// The destination of a sender's next packet.
  virtual NodeId draw(NodeId source, RandomStream& random) const = 0;
  /// The chances that `draw` follows, from which bounds are computed. They add up to 1.
  virtual std::vector<Flow> flowsFrom(NodeId source) const = 0;

  /// Whether every live node addresses every other equally, so that symmetry may be used.
  virtual bool isUniform() const { return false; }

  /// What a sender offers at load 1. The mean over the senders is 1.
  virtual double intensity(NodeId /*source*/) const { return 1; }
};

std::vector<NodeId> sendersOf(const Traffic& traffic, const Network& network);

}  // namespace fabricsim
