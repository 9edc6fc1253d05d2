#include "fabricsim/routing/routers/further_routers.hpp"
#include "fabricsim/routing/rules/shortest_ports.hpp"
#include "fabricsim/routing/rules/step_choice.hpp"

namespace fabricsim {
namespace {

class EcmpRouter : public Router {
 public:
  explicit EcmpRouter(const RouterContext& context)
      : ports_(context.faults), random_(context.random) {}

  RouterTraits traits() const override {
    return {.classes = ports_.classCount(),
            .mayRevisit = false,
            .reordersClasses = true,
            .hashesFlows = true};
  }

  void route(const SwitchView& here, RouteState& packet, Steps& steps) const override {
    ports_.addSteps(here, packet, steps);
    drawFirst(steps, streamOfFlow(packet.choice == 0 ? random_ : random_.branch(packet.choice),
                                  here, packet));
  }

 private:
  ShortestPorts ports_;
  RandomStream random_;
};

}  // namespace

RouterEntry ecmpRouter() {
  return refusing(
      {.name = "ecmp",
       .help = "Any port on a shortest surviving path, by a hash, so that a flow keeps its path",
       .makeInContext =
           [](const RouterContext& context) { return std::make_unique<EcmpRouter>(context); }},
      whyTooLargeForTables);
}

}  // namespace fabricsim
