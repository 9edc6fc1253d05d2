#pragma once

#include <optional>
#include <vector>

#include "fabricsim/routing/router.hpp"
#include "fabricsim/topologies/families/grid.hpp"

namespace fabricsim {

/// On a grid: goes in axis order to a live switch that is drawn for each packet, and from there to
/// the destination in further classes. Like xyz, it drops a packet at the first fault.
class ValiantRouter : public Router {
 public:
  ValiantRouter(const Grid& grid, const FaultSet& faults);

  RouterTraits traits() const override;
  int choiceCount(NodeId /*source*/, NodeId /*destination*/) const override {
    return waypointCount();
  }
  void prepare(RouteState& packet) const override;
  void route(const SwitchView& here, RouteState& packet, Steps& steps) const override;

 protected:
  int waypointCount() const { return static_cast<int>(waypoints_.size()); }
  SwitchId destinationOf(const RouteState& packet) const {
    return network_.switchOf(packet.destination);
  }
  int hopsBetween(SwitchId from, SwitchId to) const { return grid_.hopsBetween(from, to); }
  std::optional<Step> stepTowards(SwitchId goal, const SwitchView& here,
                                  const RouteState& packet) const;

 private:
  const Grid& grid_;
  const Network& network_;
  std::vector<SwitchId> waypoints_;
};

}  // namespace fabricsim
