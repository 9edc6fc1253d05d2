#pragma once

#include <utility>
#include <vector>

#include "fabricsim/routing/router.hpp"
#include "fabricsim/routing/rules/axis_order.hpp"

namespace fabricsim {

/// Goes axis by axis, and drops a packet at the first fault. Its choices are orders of the axes.
/// Each has classes of its own, since turns from two orders could close a cycle.
class AxisOrderRouter : public Router {
 public:
  AxisOrderRouter(const Grid& grid, std::vector<AxisOrder> orders)
      : grid_(grid), orders_(std::move(orders)) {}

  RouterTraits traits() const override;
  int choiceCount(NodeId source, NodeId destination) const override;
  void route(const SwitchView& here, RouteState& packet, Steps& steps) const override;

 private:
  const Grid& grid_;
  std::vector<AxisOrder> orders_;
};

}  // namespace fabricsim
