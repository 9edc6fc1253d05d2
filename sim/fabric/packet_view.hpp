#pragma once

#include <cstdint>

#include "fabricsim/base/ids.hpp"
#include "fabricsim/sim/cycle.hpp"

namespace fabricsim {

/// A packet as its sender describes it.
struct PacketOrder {
  NodeId source;
  NodeId destination;
  /// It waits at its node until then. It may lie in the past.
  Cycle createdAt = 0;
  int flits = 1;
  /// The sender's handle to whatever the packet stands for.
  std::uint32_t payload = 0;
  /// Successive values take a spreading router's routes in turn.
  std::uint32_t serial = 0;
  /// Tells packets with the same ends and serial apart, so that a router draws anew for each.
  std::uint32_t message = 0;
};

/// What a failure during the run has done to a packet. A damaged packet is discarded when it
/// reaches the front of its buffer, which returns its credits.
enum class Damage : std::uint8_t {
  None,
  InFailedPart,  ///< it was in a switch or on a link that failed, or was sent into one
  DeadSource,    ///< its node's switch was dead when it left
};

/// All that an observer sees of a packet, whatever the switch model.
struct PacketView {
  const PacketOrder& order;
  Cycle injectedAt;
  int hops;
  /// The last switch that its head has reached, and when the switch delay there is over.
  SwitchId at;
  Cycle readyAt;
  /// The port by which it leaves that switch; none if it is dropped there.
  PortId exit;
  Damage damage;
  /// The rail by which it left its node.
  NodeId firstRail;
};

/// The cut-through model's own record, which only that model looks into.
struct Packet;
using PacketId = Id<Packet>;

}  // namespace fabricsim
