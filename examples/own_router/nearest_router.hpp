#pragma once

#include <optional>

#include "fabricsim/routing/rules/vc_classes.hpp"

/// Takes the usable neighbour that is nearest to the destination in the healthy network, even if
/// that leads further away.
class NearestRouter : public fabricsim::Router {
 public:
  explicit NearestRouter(const fabricsim::FaultSet& faults)
      : topology_(faults.network().topology()) {}

  fabricsim::RouterTraits traits() const override {
    return {.classes = fabricsim::RouterTraits::unboundedClasses};
  }

  void route(const fabricsim::SwitchView& here, fabricsim::RouteState& packet,
             fabricsim::Steps& steps) const override {
    const auto hopsLeft = [&](fabricsim::Port port) {
      return topology_.hopsBetween(here.neighbour(port), packet.target);
    };
    std::optional<fabricsim::Port> best;
    for (fabricsim::Port port = 0; port < here.portCount(); ++port) {
      if (here.usable(port, packet) && (!best || hopsLeft(port) < hopsLeft(*best))) {
        best = port;
      }
    }
    if (best) {
      steps.push_back({*best, fabricsim::classByPeaks(here, *best, packet.vcClass)});
    }
  }

 private:
  const fabricsim::Topology& topology_;
};
