#include "fabricsim/routing/routers/axis_order_router.hpp"

#include "fabricsim/routing/rules/vc_classes.hpp"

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
  if (const auto step =
          stepInAxisOrder(grid_, orders_[packet.choice], packet.choice * axisOrderClasses(grid_),
                          here, packet, packet.target)) {
    steps.push_back(*step);
  }
}

}  // namespace fabricsim
