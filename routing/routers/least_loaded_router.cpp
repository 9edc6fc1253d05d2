#include "fabricsim/routing/routers/further_routers.hpp"
#include "fabricsim/routing/rules/shortest_ports.hpp"
#include "fabricsim/routing/rules/step_choice.hpp"

namespace fabricsim {
namespace {

/// A tie goes to the port that ecmp would take, so that an idle network spreads its flows too.
class LeastLoadedRouter : public Router {
 public:
  explicit LeastLoadedRouter(const RouterContext& context)
      : ports_(context.faults), random_(context.random) {}

  RouterTraits traits() const override {
    return {.classes = ports_.classCount(),
            .mayRevisit = false,
            .adaptive = true,
            .reordersClasses = true,
            .firstEscapeClass = 0};
  }

  void route(const SwitchView& here, RouteState& packet, Steps& steps) const override {
    ports_.addSteps(here, packet, steps);
    drawFirst(steps, streamOfFlow(random_, here, packet));
    rankByCredits(here, steps);
  }

 private:
  ShortestPorts ports_;
  RandomStream random_;
};

}  // namespace

RouterEntry leastLoadedRouter() {
  return refusing(
      {.name = "least-loaded",
       .help = "The port with the most free credits among those on a shortest surviving path",
       .makeInContext =
           [](const RouterContext& context) {
             return std::make_unique<LeastLoadedRouter>(context);
           }},
      whyTooLargeForTables);
}

}  // namespace fabricsim
