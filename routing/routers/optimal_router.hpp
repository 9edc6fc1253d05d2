#pragma once

#include <memory>

#include "fabricsim/faults/reachability.hpp"
#include "fabricsim/routing/navigator.hpp"
#include "fabricsim/routing/paths/path_search.hpp"
#include "fabricsim/routing/rules/vc_classes.hpp"
#include "fabricsim/routing/stateful_router.hpp"

namespace fabricsim {

/// Knows every fault, and plans a shortest surviving path at the source. A packet's notes are
/// the ports to take.
class OptimalRouter : public StatefulRouter {
 public:
  /// `guide` must take only paths that are shortest in the healthy network. Its path
  /// is kept wherever it arrives, which spares most searches and keeps its balance of load.
  OptimalRouter(const FaultSet& faults, std::unique_ptr<const Router> guide);

  RouterTraits traits() const override;

 private:
  void planRoute(RouteState& packet) override;
  void chooseSteps(const SwitchView& here, RouteState& packet, Steps& steps) override;

  const FaultSet& faults_;
  Reachability reachability_;
  ClassRule classRule_;
  Navigator guide_;
  RouteState scout_;
  PathSearch search_;
};

}  // namespace fabricsim
