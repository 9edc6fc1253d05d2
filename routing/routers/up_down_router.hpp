#pragma once

#include <vector>

#include "fabricsim/routing/router.hpp"
#include "fabricsim/topologies/table_cache.hpp"

namespace fabricsim {

/// Up*/down* routing on what survives. Switches are ranked by breadth-first search from the
/// lowest id of each component, and a packet takes a shortest path that never climbs towards that
/// root once it has descended. Such paths cannot deadlock, even with one virtual channel.
///
/// A packet's memo is twice its PortSpread's place, plus 1 once it has descended.
class UpDownRouter : public Router {
 public:
  explicit UpDownRouter(const FaultSet& faults);

  RouterTraits traits() const override { return {.classes = 1, .mayRevisit = false}; }
  void route(const SwitchView& here, RouteState& packet, Steps& steps) const override;

 private:
  /// From one switch to a destination.
  struct Hops {
    int descendingOnly = Topology::unreachable;
    int climbingFirst = Topology::unreachable;
  };

  TableCache<Hops>::Table tableFor(SwitchId destination) const;
  template <typename Visit>
  void forEachLiveNeighbour(SwitchId id, Visit visit) const;

  const FaultSet& faults_;
  /// The live switches, each root before the rest of its component.
  std::vector<SwitchId> byRank_;
  IdVector<SwitchId, std::uint32_t> ranks_;
  mutable TableCache<Hops> tables_;
  mutable std::vector<Port> best_;
};

}  // namespace fabricsim
