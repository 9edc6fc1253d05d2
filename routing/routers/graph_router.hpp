#pragma once

#include <vector>

#include "fabricsim/routing/stateful_router.hpp"

namespace fabricsim {

/// The grid's rule on any network: it takes the first usable of the ports that lead nearer to the
/// destination in the healthy network. A packet's memo is its PortSpread's place.
class GraphRouter : public StatefulRouter {
 public:
  /// A detour takes any usable neighbour, in port order.
  GraphRouter(const FaultSet& faults, int portsTried, bool detours)
      : faults_(faults), portsTried_(portsTried), detours_(detours) {}

  RouterTraits traits() const override;

 private:
  void chooseSteps(const SwitchView& here, RouteState& packet, Steps& steps) override;

  const FaultSet& faults_;
  int portsTried_;
  bool detours_;
  /// Working memory.
  std::vector<Port> productive_;
};

}  // namespace fabricsim
