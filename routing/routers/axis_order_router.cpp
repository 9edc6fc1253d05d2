#include "fabricsim/routing/routers/axis_order_router.hpp"

#include "fabricsim/routing/vc_classes.hpp"

namespace fabricsim {

RouterTraits AxisOrderRouter::traits() const {
  return {.classes = static_cast<int>(orders_.size()) * axisOrderClasses(grid_),
          .mayRevisit = false,
          .spreads = orders_.size() > 1};
}

int AxisOrderRouter::choiceCount(NodeId /*source*/, NodeId /*destination*/) const {
  return static_cast<int>(orders_.size());
}

void AxisOrderRouter::route(const SwitchView& here, RouteState& packet, Steps& steps) const {
  for (const Grid::Axis& axis : orders_[packet.choice]) {
    const int position = axis.coordinate(here.id());
    const int goal = axis.coordinate(packet.target);
    if (position == goal) {
      continue;
    }
    if (const Port exit = axis.portTowards(position, goal); here.usable(exit, packet)) {
      const int first = packet.choice * axisOrderClasses(grid_);
      steps.push_back({exit, first + classByDateline(grid_, here, exit, packet.vcClass - first)});
    }
    return;
  }
}

}  // namespace fabricsim
