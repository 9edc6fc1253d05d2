#pragma once

#include <memory>
#include <utility>

#include "fabricsim/routing/router.hpp"

namespace fabricsim {

/// Offers every usable port that leads nearer, in class 0 and by free credits. Its escape is the
/// step of a deadlock-free minimal router, whose classes follow from 1. A packet may leave the
/// escape channels again only if it fits one buffer, so that it holds none of them after (Duato).
class AdaptiveRouter : public Router {
 public:
  AdaptiveRouter(const Topology& topology, std::unique_ptr<const Router> escape)
      : topology_(topology), escape_(std::move(escape)) {}

  RouterTraits traits() const override;
  void route(const SwitchView& here, RouteState& packet, Steps& steps) const override;

 private:
  const Topology& topology_;
  std::unique_ptr<const Router> escape_;
};

}  // namespace fabricsim
