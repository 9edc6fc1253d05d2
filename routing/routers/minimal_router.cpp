#include "fabricsim/routing/routers/further_routers.hpp"
#include "fabricsim/topologies/families/dragonfly.hpp"

namespace fabricsim {
namespace {

/// A packet's class is the number of global hops that it has made.
class MinimalRouter : public Router {
 public:
  explicit MinimalRouter(const Dragonfly& dragonfly) : dragonfly_(dragonfly) {}

  RouterTraits traits() const override { return {.classes = 2, .mayRevisit = false}; }

  [[gnu::flatten]] void route(const SwitchView& here, RouteState& packet,
                              Steps& steps) const override {
    const bool cameByGlobalLink = dragonfly_.isGlobalPort(here.id(), here.entry());
    if (const Port exit = dragonfly_.minimalPort(packet.source, here.id(), packet.target);
        here.usable(exit, packet)) {
      steps.push_back({exit, packet.vcClass + (cameByGlobalLink ? 1 : 0)});
    }
  }

 private:
  const Dragonfly& dragonfly_;
};

}  // namespace

RouterEntry minimalRouter() {
  return {"minimal", "On a dragonfly: a local, a global and a local hop at most",
          [](const FaultSet& faults) {
            return std::make_unique<MinimalRouter>(*faults.network().topology().as<Dragonfly>());
          },
          isOfFamily<Dragonfly>};
}

}  // namespace fabricsim
