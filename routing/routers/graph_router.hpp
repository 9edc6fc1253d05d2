#pragma once

#include <vector>

#include "fabricsim/routing/router.hpp"

namespace fabricsim {

/// The grid's rule on any network: it takes the first usable of the ports that lead nearer to the
/// destination in the healthy network. A packet's memo is its PortSpread's place.
class GraphRouter : public Router {
 public:
  /// A detour takes any usable neighbour, in port order.
  GraphRouter(const FaultSet& faults, int portsTried, bool detours)
      : faults_(faults), portsTried_(portsTried), detours_(detours) {}

  RouterTraits traits() const override;
  void route(const SwitchView& here, RouteState& packet, Steps& steps) const override;

 private:
  const FaultSet& faults_;
  int portsTried_;
  bool detours_;
  /// Working memory.
  mutable std::vector<Port> productive_;
};

}  // namespace fabricsim
