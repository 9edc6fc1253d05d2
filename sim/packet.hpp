#pragma once

#include <cstdint>

#include "fabricsim/routing/router.hpp"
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
};

/// A harmed packet is discarded when it reaches the front of its buffer, which returns its credits.
enum class Harm : std::uint8_t {
  None,
  Caught,      ///< it was in a part that failed, or was sent into one
  DeadSource,  ///< its node's switch was dead when it left
};

struct Packet;
using PacketId = Id<Packet>;

/// A packet that has left its node. All that a hop needs lies in its first two cache lines.
struct alignas(64) Packet {
  /// When its head has waited out the switch delay at the switch `at`.
  Cycle readyAt = 0;
  SwitchId at;
  PortId entry;
  /// The port that it wants to leave by; none if it is to be dropped.
  PortId exit;
  Step step{};
  /// Cycles from the start of its head to the end of its tail, on the last link.
  int span = 0;
  PacketId nextInBuffer;
  PacketId nextInLine;
  /// The virtual channel that holds it.
  std::int16_t vc = 0;
  /// Whether it has needed a class beyond the run's last.
  bool passedLastClass = false;
  Harm harm = Harm::None;

  PacketOrder order;
  RouteState route;
  Cycle injectedAt = 0;
};

}  // namespace fabricsim
