#pragma once

#include "fabricsim/routing/router.hpp"
#include "fabricsim/topologies/families/tree.hpp"

namespace fabricsim {

class TreePosition;

/// Like all-port, but where the way down is barred it descends elsewhere and climbs again.
///
/// A packet's notes are the switches that it found blocked. Its memo is the number of levels
/// that it must still descend before it routes on.
class TreeGoBackRouter : public Router {
 public:
  TreeGoBackRouter(const Tree& tree, const FaultSet& faults) : tree_(tree), faults_(faults) {}

  RouterTraits traits() const override;
  void route(const SwitchView& here, RouteState& packet, Steps& steps) const override;

 private:
  void descend(const TreePosition& position, int levels, Steps& steps) const;
  bool leadsToBlocked(const TreePosition& position, Port upPort, const RouteState& packet) const;

  const Tree& tree_;
  const FaultSet& faults_;
};

}  // namespace fabricsim
