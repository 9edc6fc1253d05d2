#pragma once

#include "fabricsim/routing/router.hpp"
#include "fabricsim/topologies/families/packed_coordinates.hpp"

namespace fabricsim {

/// Takes the first usable of the directions that lead nearer to the destination, in axis order.
class GridRouter : public Router {
 public:
  enum class WhenStuck { Drop, Detour };

  /// It tries the first `directionsTried` productive directions. A detour then takes any usable
  /// neighbour, in port order.
  GridRouter(const Grid& grid, const FaultSet& faults, int directionsTried, WhenStuck whenStuck);

  RouterTraits traits() const override;
  void prefetchFor(SwitchId here, const RouteState& packet) const override {
    prefetch(coordinates_[here]);
    prefetch(coordinates_[packet.target]);
  }
  void route(const SwitchView& here, RouteState& packet, Steps& steps) const override;

 private:
  void routeAmongFaults(const SwitchView& here, const RouteState& packet, Steps& steps) const;

  const Grid& grid_;
  const PackedCoordinates& coordinates_;
  const FaultSet& faults_;
  int directionsTried_;
  WhenStuck whenStuck_;
};

}  // namespace fabricsim
