#include "fabricsim/faults/fault_set.hpp"

namespace fabricsim {

FaultSet::FaultSet(const Network& network)
    : network_(&network), switchDead_(network.switchCount()), obstacles_(network.portCount()) {
  for (const PortId port : network.ports()) {
    obstacles_[port] = network.neighbour(port).valid() ? 0 : noNeighbour;
  }
}

void FaultSet::killSwitch(SwitchId id) {
  any_ = true;
  switchDead_[id.value] = true;
  for (Port port = 0; port < network_->portCount(id); ++port) {
    obstruct(network_->portId(id, port), deadEnd);
  }
}

void FaultSet::killLink(PortId port) {
  any_ = true;
  obstruct(port, deadLink);
}

void FaultSet::obstruct(PortId port, std::uint8_t obstacle) {
  obstacles_[port] |= obstacle;
  if (const PortId peer = network_->peer(port); peer.valid()) {
    obstacles_[peer] |= obstacle;
  }
}

}  // namespace fabricsim
