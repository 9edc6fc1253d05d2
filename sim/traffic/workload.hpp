#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "fabricsim/sim/fabric/packet_view.hpp"
#include "fabricsim/sim/traffic/injection.hpp"
#include "fabricsim/sim/traffic/packet_mix.hpp"
#include "fabricsim/sim/traffic/traffic.hpp"

namespace fabricsim {

/// The packets that nodes create. A node's next packet is asked for only when the one before has
/// left it, so however long its queue grows, the queue takes no memory.
class Workload {
 public:
  virtual ~Workload() = default;

  /// The nodes that loads are counted for.
  virtual std::uint32_t senderCount() const = 0;
  /// In order of creation; nothing after the last.
  virtual std::optional<PacketOrder> next(NodeId source) = 0;
  /// How many of those still to come from `next` are created before `end`.
  virtual std::uint64_t countBefore(NodeId source, Cycle end) const = 0;
  /// `next` will soon be called for that node.
  virtual void prefetchFor(NodeId /*source*/) const {}
};

/// Each node has random streams of its own, so its packets do not depend on the router.
std::unique_ptr<Workload> syntheticWorkload(const Network& network, const Traffic& traffic,
                                            const Injection& injection, PacketMix packets,
                                            RandomStream random);
inline std::unique_ptr<Workload> syntheticWorkload(const Network& network, const Traffic& traffic,
                                                   const Injection& injection, int packetFlits,
                                                   RandomStream random) {
  return syntheticWorkload(network, traffic, injection, PacketMix{{{packetFlits}}}, random);
}

/// A trace's packets, in order of creation.
using Trace = std::vector<PacketOrder>;

/// Leaves out the packets from or to a dead switch.
Trace liveTrace(const Trace& trace, const FaultSet& faults);

std::unique_ptr<Workload> traceWorkload(const Trace& trace, const FaultSet& faults);

}  // namespace fabricsim
