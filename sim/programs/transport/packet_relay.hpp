#pragma once

#include "fabricsim/sim/fabric/packet_observer.hpp"

namespace fabricsim {

/// Passes what it hears of each packet on to another observer.
class PacketRelay : public PacketObserver {
 public:
  bool stillWanted(const PacketOrder& order) final { return observerOf(order).stillWanted(order); }
  void packetLeftNode(const PacketView& packet, Cycle now) final {
    observerOf(packet.order).packetLeftNode(packet, now);
  }
  void packetLeftSwitch(const PacketView& packet, Cycle now) final {
    observerOf(packet.order).packetLeftSwitch(packet, now);
  }
  void packetDelivered(const PacketView& packet, Cycle now) final {
    observerOf(packet.order).packetDelivered(packet, now);
  }
  void packetDropped(const PacketView& packet, Cycle now) final {
    observerOf(packet.order).packetDropped(packet, now);
  }

 private:
  virtual PacketObserver& observerOf(const PacketOrder& order) = 0;
};

}  // namespace fabricsim
