#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "fabricsim/routing/router.hpp"
#include "fabricsim/sim/cycle.hpp"
#include "fabricsim/sim/fabric/packet_view.hpp"

namespace fabricsim {

/// A head outside the line, with its rank among those of its input.
struct Rival {
  /// Reversed, as a heap has its greatest on top.
  bool operator<(const Rival& other) const { return rank > other.rank; }

  std::pair<Cycle, Cycle> rank;
  PacketId id;
};

/// A packet that has left its node. All that a plain hop needs lies in its first two cache lines.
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
  Damage damage = Damage::None;

  PacketOrder order;
  RouteState route;
  Cycle injectedAt = 0;

  /// At the head of its buffer: an adaptive router's steps, with a bit for each class of each port.
  /// It is 0 where they are not known.
  std::uint64_t choices = 0;
  /// The heads that wait behind it, as a heap with the first on top. See InputBuffers.
  std::vector<Rival> rivals;
};

}  // namespace fabricsim
