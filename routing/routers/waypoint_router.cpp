#include "fabricsim/routing/routers/waypoint_router.hpp"

#include "fabricsim/routing/paths/shortest_ways.hpp"
#include "fabricsim/routing/routers/further_routers.hpp"

namespace fabricsim {

WaypointRouter::WaypointRouter(const FaultSet& faults)
    : faults_(faults),
      reachability_(faults),
      nodesOn_(liveNodesBySwitch(faults)),
      usual_(usualRouter().make(faults)),
      classesOfLeg_(usual_->traits().classes) {}

RouterTraits WaypointRouter::traits() const {
  return {.classes = faults_.mayChange() ? RouterTraits::unboundedClasses : 2 * classesOfLeg_,
          .mayRevisit = false,
          .draws = true,
          .reordersClasses = usual_->traits().reordersClasses};
}

void WaypointRouter::prepare(RouteState& packet) const {
  if (const SwitchId first = network().switchOf(packet.source);
      reachability_.connected(first, packet.target)) {
    const SwitchId waypoint = waypointOf(packet);
    packet.target = reachability_.connected(first, waypoint) ? waypoint : packet.target;
  }
}

void WaypointRouter::route(const SwitchView& here, RouteState& packet, Steps& steps) const {
  const NodeId destination = packet.destination;
  if (!reachability_.connected(here.id(), packet.target)) {  // It has failed since.
    packet.target = network().switchOf(destination);
  }
  const int leg =
      packet.target == network().switchOf(destination) && !hasOnlyFirstLeg(packet) ? 1 : 0;
  const int held = packet.vcClass;
  // Where the tables may change, their classes have no end, and the second leg simply goes on.
  const int firstClass = faults_.mayChange() ? 0 : leg * classesOfLeg_;
  const bool startsAnew = held < firstClass;

  // `usual` is shown a packet of its own: one for a node of the waypoint, or one that starts there.
  if (leg == 0) {
    const std::vector<NodeId>& nodes = nodesOn_[packet.target];
    packet.destination = nodes[network().placeOf(packet.source) % nodes.size()];
  }
  packet.vcClass = std::max(0, held - firstClass);
  const Port entry =
      startsAnew ? network().portNumber(here.id(), network().portOf(nodesOn_[here.id()].front()))
                 : here.entry();
  if (here.id() != packet.target) {
    usual_->route(SwitchView(faults_, here.id(), entry), packet, steps);
  }
  packet.destination = destination;
  packet.vcClass = held;
  for (Step& step : steps) {
    step.vcClass += firstClass;
  }
}

}  // namespace fabricsim
