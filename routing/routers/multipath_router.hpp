#pragma once

#include "fabricsim/routing/paths/disjoint_paths.hpp"
#include "fabricsim/routing/paths/path_search.hpp"
#include "fabricsim/routing/rules/vc_classes.hpp"
#include "fabricsim/routing/stateful_router.hpp"

namespace fabricsim {

/// Knows every fault. Its choices are the disjoint paths that survive, the shortest first. A
/// packet's notes are the ports to take.
class MultipathRouter : public StatefulRouter {
 public:
  explicit MultipathRouter(const FaultSet& faults);

  RouterTraits traits() const override;

 private:
  int countRoutes(NodeId source, NodeId destination) override;
  void planRoute(RouteState& packet) override;
  void chooseSteps(const SwitchView& here, RouteState& packet, Steps& steps) override;

  const PathSet& pathsBetween(NodeId source, NodeId destination);

  const FaultSet& faults_;
  ClassRule classRule_;
  DisjointPaths paths_;
  PathSearch search_;
};

}  // namespace fabricsim
