#pragma once

#include "fabricsim/routing/router.hpp"

namespace fabricsim {

/// A router that changes as it works, because it keeps working memory or fills tables on demand.
/// No packet's path may depend on what an earlier packet has left there.
///
/// Router's functions are const. This class is the one place that steps round that,
/// so that no router needs a mutable member.
class StatefulRouter : public Router {
 public:
  StatefulRouter() = default;
  StatefulRouter(const StatefulRouter& /*other*/) : Router() {}
  StatefulRouter& operator=(const StatefulRouter&) = delete;
  ~StatefulRouter() override = default;

  int choiceCount(NodeId source, NodeId destination) const override {
    return self_->countRoutes(source, destination);
  }
  void prepare(RouteState& packet) const override { self_->planRoute(packet); }
  void route(const SwitchView& here, RouteState& packet, Steps& steps) const override {
    self_->chooseSteps(here, packet, steps);
  }

 protected:
  virtual int countRoutes(NodeId /*source*/, NodeId /*destination*/) { return 1; }
  virtual void planRoute(RouteState& /*packet*/) {}
  virtual void chooseSteps(const SwitchView& here, RouteState& packet, Steps& steps) = 0;

 private:
  StatefulRouter* self_ = this;
};

}  // namespace fabricsim
