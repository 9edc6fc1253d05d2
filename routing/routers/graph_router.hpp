#pragma once

#include <vector>

#include "fabricsim/routing/stateful_router.hpp"

namespace fabricsim {

class NearerPorts;

/// The grid's rule on any network: it takes the first usable of the ports that lead nearer to the
/// destination in the healthy network. A packet's memo is its PortSpread's place.
class GraphRouter : public StatefulRouter {
 public:
  /// A detour takes any usable neighbour, in port order.
  GraphRouter(const FaultSet& faults, int portsTried, bool detours);

  RouterTraits traits() const override;
  void prefetchFor(SwitchId here, const RouteState& packet) const override;

 private:
  void chooseSteps(const SwitchView& here, RouteState& packet, Steps& steps) override;
  int classOf(const SwitchView& here, Port exit, int vcClass) const;
  /// Tells how many of productive_ they are.
  std::size_t findProductivePorts(const SwitchView& here, SwitchId target);

  const FaultSet& faults_;
  int portsTried_;
  bool detours_;
  /// Null where distances must be asked for.
  NearerPorts* nearer_ = nullptr;
  /// Working memory.
  std::vector<Port> productive_;
};

}  // namespace fabricsim
