#pragma once

#include "fabricsim/routing/disjoint_paths.hpp"
#include "fabricsim/routing/path_search.hpp"
#include "fabricsim/routing/vc_classes.hpp"

namespace fabricsim {

/// Knows every fault. Its choices are the disjoint paths that survive, the shortest first. A
/// packet's notes are the ports to take.
class MultipathRouter : public Router {
 public:
  explicit MultipathRouter(const FaultSet& faults);

  RouterTraits traits() const override;
  int choiceCount(NodeId source, NodeId destination) const override;
  void prepare(RouteState& packet) const override;
  void route(const SwitchView& here, RouteState& packet, Steps& steps) const override;

 private:
  const PathSet& pathsBetween(NodeId source, NodeId destination) const;

  const FaultSet& faults_;
  ClassRule classRule_;
  // Working memory; no packet's path depends on what an earlier one left in it.
  mutable DisjointPaths paths_;
  mutable PathSearch search_;
};

}  // namespace fabricsim
