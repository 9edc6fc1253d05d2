#include "fabricsim/routing/routers/valiant_router.hpp"

#include "fabricsim/routing/rules/axis_order.hpp"
#include "fabricsim/routing/rules/vc_classes.hpp"

namespace fabricsim {

ValiantRouter::ValiantRouter(const Grid& grid, const FaultSet& faults)
    : grid_(grid), network_(faults.network()) {
  for (const SwitchId id : network_.switches()) {
    if (!faults.switchDead(id)) {
      waypoints_.push_back(id);
    }
  }
  // Even a packet from a dead switch makes a choice.
  waypoints_.resize(std::max<std::size_t>(1, waypoints_.size()), SwitchId(0));
}

RouterTraits ValiantRouter::traits() const {
  return {.classes = 2 * axisOrderClasses(grid_), .mayRevisit = false, .draws = true};
}

void ValiantRouter::prepare(RouteState& packet) const {
  packet.target = waypoints_[packet.choice % waypointCount()];
}

void ValiantRouter::route(const SwitchView& here, RouteState& packet, Steps& steps) const {
  if (const std::optional<Step> step = stepTowards(packet.target, here, packet)) {
    steps.push_back(*step);
  }
}

std::optional<Step> ValiantRouter::stepTowards(SwitchId goal, const SwitchView& here,
                                               const RouteState& packet) const {
  const int firstClass = goal == destinationOf(packet) ? axisOrderClasses(grid_) : 0;
  return stepInAxisOrder(grid_, grid_.axes(), firstClass, here, packet, goal);
}

}  // namespace fabricsim
