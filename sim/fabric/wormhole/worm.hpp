#pragma once

#include "fabricsim/routing/router.hpp"
#include "fabricsim/sim/fabric/packet_view.hpp"

namespace fabricsim {

/// A packet that has begun to leave its node. Its flits have no records: they keep their order, so
/// each buffer only counts them.
struct Worm {
  PacketView view() const {
    return {order, injectedAt, route.hops, at, readyAt, exit, damage, route.source};
  }

  /// The switch that its head is in or is heading for, and the way on from there.
  SwitchId at;
  PortId exit;
  Step step{};
  /// The next head in the buffer that its head is in.
  Id<Worm> behind;
  /// The flits that follow its head, the head included. A failure may cut some off.
  int flits = 0;
  /// The parts that have yet to arrive or drain; 0 in a slot that is not in use.
  int pieces = 0;
  /// The cycles by which its last flit ends later than it starts, on a link of a fractional rate.
  int trailing = 0;
  bool routed = false;
  /// Whether it has needed a class beyond the run's last.
  bool passedLastClass = false;
  Damage damage = Damage::None;
  Cycle readyAt = 0;
  Cycle injectedAt = 0;
  PacketOrder order;
  RouteState route;
};

using WormId = Id<Worm>;

}  // namespace fabricsim
