#pragma once

#include <memory>

#include "fabricsim/faults/reachability.hpp"
#include "fabricsim/routing/navigator.hpp"
#include "fabricsim/routing/path_search.hpp"
#include "fabricsim/routing/vc_classes.hpp"

namespace fabricsim {

/// Knows every fault, and plans a shortest surviving path at the source. A packet's notes are
/// the ports to take.
class OptimalRouter : public Router {
 public:
  /// `guide` must take only paths that are shortest in the healthy network. Its path
  /// is kept wherever it arrives, which spares most searches and keeps its balance of load.
  OptimalRouter(const FaultSet& faults, std::unique_ptr<const Router> guide);

  RouterTraits traits() const override;
  void prepare(RouteState& packet) const override;
  void route(const SwitchView& here, RouteState& packet, Steps& steps) const override;

 private:
  const FaultSet& faults_;
  Reachability reachability_;
  ClassRule classRule_;
  // Working memory; no packet's path depends on what an earlier one left in it.
  mutable Navigator guide_;
  mutable RouteState scout_;
  mutable PathSearch search_;
};

}  // namespace fabricsim
