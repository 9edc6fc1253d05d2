#pragma once

#include "fabricsim/routing/router.hpp"
#include "fabricsim/topologies/families/tree.hpp"

namespace fabricsim {

/// Climbs by the first usable of some up ports, and drops a packet whose way down is barred.
class TreeRouter : public Router {
 public:
  TreeRouter(const Tree& tree, const FaultSet& faults, int upPortsTried);

  RouterTraits traits() const override;
  void route(const SwitchView& here, RouteState& packet, Steps& steps) const override;

 private:
  const Tree& tree_;
  const FaultSet& faults_;
  int upPortsTried_;
};

}  // namespace fabricsim
