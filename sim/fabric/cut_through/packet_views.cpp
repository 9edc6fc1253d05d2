#include "fabricsim/sim/fabric/cut_through/packet.hpp"
#include "fabricsim/sim/fabric/packet_observer.hpp"

namespace fabricsim {
namespace {

PacketView viewOf(const Packet& packet) {
  return {packet.order,   packet.injectedAt, packet.route.hops, packet.at,
          packet.readyAt, packet.exit,       packet.damage,     packet.route.source};
}

}  // namespace

void PacketObserver::onLeaveNode(const Packet& packet, Cycle now) {
  packetLeftNode(viewOf(packet), now);
}

void PacketObserver::onLeaveSwitch(const Packet& packet, Cycle now) {
  packetLeftSwitch(viewOf(packet), now);
}

void PacketObserver::onDelivered(const Packet& packet, Cycle now) {
  packetDelivered(viewOf(packet), now);
}

void PacketObserver::onDropped(const Packet& packet, Cycle now) {
  packetDropped(viewOf(packet), now);
}

}  // namespace fabricsim
