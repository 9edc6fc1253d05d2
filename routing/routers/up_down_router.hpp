#pragma once

#include <vector>

#include "fabricsim/routing/stateful_router.hpp"
#include "fabricsim/topologies/graph/table_cache.hpp"

namespace fabricsim {

/// Up*/down* routing on what survives. Switches are ranked by breadth-first search from the
/// lowest id of each component, and a packet takes a shortest path that never climbs towards that
/// root once it has descended. Such paths cannot deadlock, even with one virtual channel.
///
/// A packet's memo is twice its PortSpread's place, plus 1 once it has descended.
class UpDownRouter : public StatefulRouter {
 public:
  explicit UpDownRouter(const FaultSet& faults);

  RouterTraits traits() const override { return {.classes = 1, .mayRevisit = false}; }

 private:
  void chooseSteps(const SwitchView& here, RouteState& packet, Steps& steps) override;

  /// From one switch to a destination.
  struct Hops {
    int descendingOnly = Topology::unreachable;
    int climbingFirst = Topology::unreachable;
  };

  TableCache<Hops>::Table tableFor(SwitchId destination) const;

  const FaultSet& faults_;
  /// The live switches, each root before the rest of its component.
  std::vector<SwitchId> byRank_;
  IdVector<SwitchId, std::uint32_t> ranks_;
  TableCache<Hops> tables_;
  std::vector<Port> best_;
};

}  // namespace fabricsim
