#pragma once

#include "fabricsim/routing/navigator.hpp"

namespace fabricsim {

/// All the routes that a router may give the packets between two rails, taken together.
class PairRoutes {
 public:
  /// The chance that a packet takes a channel between two switches.
  struct Use {
    PortId channel;
    double chance;
  };
  /// The chance that it arrives by a route whose narrowest link between switches has this rate.
  struct Arrival {
    Rate narrowest;
    double chance;
  };

  explicit PairRoutes(Navigator& navigator) : navigator_(navigator) {}

  void find(NodeId source, NodeId destination);

  /// A channel may be there several times.
  const std::vector<Use>& uses() const { return uses_; }
  const std::vector<Arrival>& arrivals() const { return arrivals_; }

 private:
  void walk(double chance);
  /// Follows all the steps of a router that sprays, one hop at a time, and merges those that meet.
  void spread();

  Navigator& navigator_;
  RouteState packet_;
  std::pair<SwitchId, SwitchId> ends_;
  std::vector<Use> uses_;
  std::vector<Arrival> arrivals_;
};

/// What the routes of a pair take together.
struct RouteEffort {
  double hops = 0;
  /// Each counted once.
  double channels = 0;
};

/// An estimate of the mean over the pairs of `nodes`.
RouteEffort effortOfRoutes(Navigator& navigator, const std::vector<NodeId>& nodes);

}  // namespace fabricsim
