#pragma once

#include "fabricsim/faults/reachability.hpp"
#include "fabricsim/routing/router.hpp"

namespace fabricsim {

/// Goes as `usual` does to a waypoint that each packet draws, and on to the destination in further
/// classes. A packet whose waypoint is dead or out of reach goes directly.
class WaypointRouter : public Router {
 public:
  explicit WaypointRouter(const FaultSet& faults);

  RouterTraits traits() const override;
  void prepare(RouteState& packet) const override;
  void route(const SwitchView& here, RouteState& packet, Steps& steps) const override;

 protected:
  /// A switch with nodes, by the packet's choice.
  virtual SwitchId waypointOf(const RouteState& packet) const = 0;
  /// A packet whose waypoint is its destination has a single leg, which is the second unless this
  /// says so.
  virtual bool hasOnlyFirstLeg(const RouteState& /*packet*/) const { return false; }

  const Network& network() const { return faults_.network(); }

 private:
  const FaultSet& faults_;
  Reachability reachability_;
  IdVector<SwitchId, std::vector<NodeId>> nodesOn_;
  std::unique_ptr<const Router> usual_;
  int classesOfLeg_;
};

/// Valiant's choice of waypoints for this network.
std::unique_ptr<const Router> makeValiantRouter(const FaultSet& faults);

}  // namespace fabricsim
