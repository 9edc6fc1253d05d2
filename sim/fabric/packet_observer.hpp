#pragma once

#include "fabricsim/sim/fabric/packet_view.hpp"

namespace fabricsim {

/// Hears the cut-through model's own record of each packet, with its place in the queues. It serves
/// to audit that model; runs and programs are PacketObservers, which work on any.
class FabricObserver {
 public:
  virtual ~FabricObserver() = default;

  /// False spares it the call for leaving a switch, which comes at every hop.
  virtual bool followsHops() const { return true; }
  /// True lets the fabric take a cycle's packets in the order that is soonest done. A job must not,
  /// because its ranks send in the order in which they hear, and routers draw by that order.
  virtual bool ignoresOrder() const { return false; }
  /// Asked when a packet could leave its node. If not, it vanishes as if it had never been sent.
  virtual bool stillWanted(const PacketOrder& /*order*/) { return true; }

  /// A packet is about to leave this node of a large network.
  virtual void prefetchFor(NodeId /*node*/) const {}

  virtual void onLeaveNode(const Packet& /*packet*/, Cycle /*now*/) {}
  virtual void onLeaveSwitch(const Packet& /*packet*/, Cycle /*now*/) {}
  virtual void onDelivered(const Packet& /*packet*/, Cycle /*now*/) {}
  virtual void onDropped(const Packet& /*packet*/, Cycle /*now*/) {}
};

/// Hears what happens to packets. It may send more from any of these calls.
class PacketObserver : public FabricObserver {
 public:
  virtual void packetLeftNode(const PacketView& /*packet*/, Cycle /*now*/) {}
  /// The head leaves the switch `packet.at` by `packet.exit`, or is dropped if that is none.
  virtual void packetLeftSwitch(const PacketView& /*packet*/, Cycle /*now*/) {}
  /// The whole tail has reached the destination.
  virtual void packetDelivered(const PacketView& /*packet*/, Cycle /*now*/) {}
  /// The router gave up, or `packet.damage` tells what else happened.
  virtual void packetDropped(const PacketView& /*packet*/, Cycle /*now*/) {}

 private:
  // The cut-through model defines these, to pass on a view of its record.
  void onLeaveNode(const Packet& packet, Cycle now) final;
  void onLeaveSwitch(const Packet& packet, Cycle now) final;
  void onDelivered(const Packet& packet, Cycle now) final;
  void onDropped(const Packet& packet, Cycle now) final;
};

}  // namespace fabricsim
