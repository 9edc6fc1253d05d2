#pragma once

#include <algorithm>

#include "fabricsim/routing/analysis/channel_dependencies.hpp"
#include "fabricsim/sim/fabric/fabric_config.hpp"
#include "fabricsim/sim/fabric/wormhole/worm.hpp"

namespace fabricsim {

using VcId = Id<struct FlitBuffer>;

/// One virtual channel: its buffer at a link's far end, and what the sender knows of that. It fills
/// one cache line.
struct alignas(64) FlitBuffer {
  enum class Stage : std::uint8_t {
    Empty,    ///< no head has reached its front
    Routing,  ///< the front packet has no virtual channel to go on by
    Moving,   ///< the front flit asks for the crossbar, or is being discarded
    Stalled,  ///< the front flit lacks a credit
    Dry,      ///< the front packet's next flit has yet to come
  };

  /// The step of its last request that failed.
  Cycle triedAt = 0;
  int credits = 0;
  int flits = 0;
  /// The front packet's flits that have yet to leave, whether or not they have come.
  int left = 0;
  /// Of its link.
  int delay = 0;
  /// The buffer that the front packet goes on to; none while it is discarded.
  VcId next;
  /// The buffer whose front packet has been allocated this one.
  VcId feeder;
  VcId nextWaiter;
  WormId front;
  /// The heads that have been sent to it and have not reached its front.
  WormId firstQueued;
  WormId lastQueued;
  PortId inlet;
  std::uint32_t crossbarInput = 0;
  std::uint32_t crossbarOutput = 0;
  Stage stage = Stage::Empty;
  bool holdsHead = false;
  /// Whether anything waits for its next credit.
  bool awaited = false;
  bool fedByNode = false;
};

/// Shares a port's time out among flits. A cycle has `rate.flits` slots, and a flit takes
/// `rate.cycles` of them.
struct Slots {
  Cycle freeAt(Rate rate) const { return rate.flits > 1 ? next / rate.flits : next; }
  /// The cycle of the first free slot from `earliest` on, which is then taken.
  Cycle take(Cycle earliest, Rate rate) {
    next = std::max(next, earliest * rate.flits);
    const Cycle cycle = freeAt(rate);
    next += rate.cycles;
    return cycle;
  }
  /// The cycle in which the last flit so far ends.
  Cycle lastBusy(Rate rate) const { return (next - 1) / rate.flits; }

  Cycle next = 0;
};

/// The end of a link, as the flits that come in there see it. Nodes have ends of their own,
/// numbered after the switches' ports.
struct Inlet {
  Slots slots;
  /// The other end.
  PortId peer;
  /// The heads that wait for a virtual channel out of this end.
  VcId firstWaiter;
  Rate rate;
  /// The flits that the crossbar moves through its port in a step.
  int width = 1;
  /// Whether the link, or a switch at one of its ends, has failed during the run.
  bool broken = false;
};

/// All virtual channels of a network.
class FlitBuffers : public CreditView {
 public:
  FlitBuffers(const Network& network, const FabricConfig& config);

  FlitBuffer& operator[](VcId id) { return buffers_[id]; }
  const FlitBuffer& operator[](VcId id) const { return buffers_[id]; }
  Inlet& inlet(PortId end) { return inlets_[end]; }

  /// Those of the switches.
  IdRange<VcId> all() const { return IdRange<VcId>(firstAtNode_); }
  bool isAtNode(VcId id) const { return id.value >= firstAtNode_; }
  VcId at(PortId end, int vc) const { return VcId(end.value * vcs_ + vc); }
  VcId beyond(PortId sender, int vc) const { return at(inlets_[sender].peer, vc); }

  /// Virtual channel v serves class v mod `count`.
  void setClassCount(int count) { classCount_ = count; }
  int classCount() const { return classCount_; }
  ClassedChannel channelOf(VcId id) const {
    return {inlets_[buffers_[id].inlet].peer, static_cast<int>(id.value % vcs_) % classCount_};
  }

  /// A class beyond the last stays in the last, and a node takes any class in any virtual channel.
  template <typename Visit>
  void forEachOfClass(PortId sender, int vcClass, Visit visit) const {
    const VcId first = beyond(sender, 0);
    const int stride = isAtNode(first) ? 1 : classCount_;
    for (int vc = std::min(vcClass, stride - 1); vc < vcs_; vc += stride) {
      visit(VcId(first.value + vc));
    }
  }

  /// A virtual channel that another packet holds has no room.
  int freeFlits(PortId port, int vcClass) const override;
  int queuedFlits(PortId port) const override;

 private:
  int vcs_;
  int bufferFlits_;
  int classCount_ = 1;
  std::uint32_t firstAtNode_;
  IdVector<PortId, Inlet> inlets_;
  IdVector<VcId, FlitBuffer> buffers_;
};

}  // namespace fabricsim
