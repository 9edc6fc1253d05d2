#pragma once

#include "fabricsim/base/options.hpp"
#include "fabricsim/routing/routers/valiant_router.hpp"

namespace fabricsim {

struct UgalOptions {
  void declare(OptionSet& options);

  int threshold = 30;
};

/// Draws one of valiant's routes, and at the first switch weighs it against the direct route by
/// the queue on each one's first port times its hops.
///
/// A packet draws among the first half of the choices. The second half take their waypoint whatever
/// the queues, so that `deadlock` sees every route that load can bring about.
class UgalRouter : public ValiantRouter {
 public:
  UgalRouter(const Grid& grid, const FaultSet& faults, UgalOptions options)
      : ValiantRouter(grid, faults), options_(options) {}

  RouterTraits traits() const override;
  int choiceCount(NodeId /*source*/, NodeId /*destination*/) const override {
    return 2 * waypointCount();
  }
  int drawChoice(NodeId /*source*/, NodeId /*destination*/, RandomStream& random) const override {
    return static_cast<int>(random.below(waypointCount()));
  }
  double chanceOf(NodeId /*source*/, NodeId /*destination*/, int choice) const override {
    return choice < waypointCount() ? 1.0 / waypointCount() : 0;
  }
  void route(const SwitchView& here, RouteState& packet, Steps& steps) const override;

 private:
  UgalOptions options_;
};

}  // namespace fabricsim
