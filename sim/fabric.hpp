#pragma once

#include <cstdint>
#include <tuple>
#include <vector>

#include "fabricsim/routing/navigator.hpp"
#include "fabricsim/sim/calendar_queue.hpp"
#include "fabricsim/sim/channels.hpp"
#include "fabricsim/sim/input_buffers.hpp"
#include "fabricsim/sim/simgrid_clock.hpp"
#include "fabricsim/sim/source_queues.hpp"

namespace fabricsim {

/// Hears what happens to packets. It may send more from any of these calls.
class FabricObserver {
 public:
  virtual ~FabricObserver() = default;

  /// False spares it onLeaveSwitch, which is called at every hop.
  virtual bool followsHops() const { return true; }

  /// Asked when a packet could leave its node. If not, it vanishes as if it had never been sent.
  virtual bool stillWanted(const PacketOrder& /*order*/) { return true; }
  virtual void onLeaveNode(const Packet& /*packet*/, Cycle /*now*/) {}
  /// The head leaves the switch `packet.at` by `packet.exit`, or is dropped if that is none.
  virtual void onLeaveSwitch(const Packet& /*packet*/, Cycle /*now*/) {}
  /// The whole tail has reached the destination.
  virtual void onDelivered(const Packet& /*packet*/, Cycle /*now*/) {}
  /// The router gave up, or `packet.harm` tells what else happened.
  virtual void onDropped(const Packet& /*packet*/, Cycle /*now*/) {}
};

/// One virtual channel of a switch's input port.
struct BufferId {
  bool operator==(const BufferId&) const = default;
  std::strong_ordering operator<=>(const BufferId& other) const {
    return std::tie(input, vc) <=> std::tie(other.input, other.vc);
  }

  PortId input;
  int vc;
};

/// A packet at the front of its buffer that lacks the credits to go anywhere.
struct StarvedHead {
  BufferId buffer;
  int flits;
  /// With those of the packets behind it.
  int queuedFlits;
  /// Room in any of these would let it go.
  std::vector<BufferId> wanted;
};

/// Virtual cut-through switching with virtual channels and credits, a packet at a time. It does
/// not interleave the flits of different packets on a channel.
///
/// A cycle first takes in all its credits and arrivals, and only then lets each switch choose.
/// What a switch does is felt elsewhere a cycle later at the soonest, so no result depends on
/// the order of events within a cycle.
class Fabric final : public Clocked {
 public:
  /// The network must outlive it.
  Fabric(const Network& network, const FabricConfig& config);

  /// Sets who routes and who listens. Call it before the first send; it may be called again
  /// whenever the fabric is empty.
  void attach(Navigator& navigator, FabricObserver& observer);

  /// Queues a packet at its source, behind those sent before. It must fit a buffer.
  void send(const PacketOrder& order);

  /// The links at `ports` have failed or been repaired, as `actual` shows, from `cycle` on. That
  /// must be the next cycle to run, here and below.
  void changeLinks(const FaultSet& actual, const std::vector<PortId>& ports, Cycle cycle);
  /// The navigator has learned of a change at `ports`, so the packets that wait there choose again.
  void reviewLinks(const std::vector<PortId>& ports, Cycle cycle);

  /// Packets sent and neither delivered nor dropped. If events run out first, they are deadlocked.
  std::size_t unfinished() const { return sources_.size() + packets_.inUse(); }
  /// Those of them that have left their node.
  std::size_t packetsInside() const { return packets_.inUse(); }
  /// Packets that have needed a class beyond the run's last.
  std::uint64_t beyondLastClass() const { return beyondLastClass_; }
  /// How often a packet has passed through a switch.
  std::uint64_t traversals() const { return traversals_; }

  /// Not const, because it asks an adaptive router for its steps.
  std::vector<StarvedHead> starvedHeads();

  const Network& network() const { return *network_; }
  const FabricConfig& config() const { return config_; }
  const Channels& channels() const { return channels_; }

  Cycle now() const override { return now_; }
  Cycle nextCycle() const override;
  void advanceTo(Cycle cycle) override;

 private:
  struct Credit {
    PortId sender;
    int vc;
    int flits;
  };
  struct SwitchAgenda {
    /// The last cycle in which the switch was listed as active.
    Cycle activeAt = -1;
    Cycle retryAt = -1;
  };
  /// Whether a head can leave: now, into the virtual channel `vc`; perhaps at a later cycle; or
  /// `never` until a credit comes.
  struct Chance {
    Cycle at;
    int vc = 0;
  };

  void prefetchPacket(PacketId id) const;
  void prefetchEntry(const Packet& packet);
  void prefetchLinks(PacketId head) const;

  void receiveCredit(const Credit& credit);
  void receivePacket(PacketId id);
  void deliver(PacketId id);
  void inject(NodeId node);
  void callNode(NodeId node);
  void callNextPacket(NodeId node);

  void reviewSwitch(SwitchId id, Cycle cycle);
  void activate(SwitchId id);
  void arbitrate(SwitchId id);
  void chooseExit(Packet& packet);
  const Steps& stepsFor(Packet& packet);
  void aim(Packet& packet, const Step& step) const;
  Chance chanceToLeave(const Packet& packet);
  Chance adaptiveChanceToLeave(Packet& packet);
  std::vector<BufferId> buffersAwaited(Packet& head);
  void leaveSwitch(PacketId id, int vc);
  void transmit(PacketId id, PortId sender, int vc);

  const Network* network_;
  FabricConfig config_;
  Navigator* navigator_ = nullptr;
  FabricObserver* observer_ = nullptr;
  bool reportsHops_ = true;

  Cycle now_ = 0;
  std::uint64_t traversals_ = 0;
  std::uint64_t beyondLastClass_ = 0;
  Pool<Packet> packets_;
  Channels channels_;
  InputBuffers buffers_;
  SourceQueues sources_;
  IdVector<SwitchId, SwitchAgenda> agendas_;
  std::vector<SwitchId> active_;

  CalendarQueue<Credit> credits_;
  /// Due when the head has waited out the switch delay.
  CalendarQueue<PacketId> arrivals_;
  CalendarQueue<SwitchId> retries_;
  CalendarQueue<PacketId> deliveries_;
  /// A node with packets either stands here once, or is starved of credit.
  CalendarQueue<NodeId> injections_;
};

}  // namespace fabricsim
