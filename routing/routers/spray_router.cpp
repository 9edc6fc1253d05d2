#include "fabricsim/routing/routers/further_routers.hpp"
#include "fabricsim/routing/rules/shortest_ports.hpp"
#include "fabricsim/routing/rules/step_choice.hpp"

namespace fabricsim {
namespace {

/// A packet's choice is the seed of its draws.
class SprayRouter : public Router {
 public:
  explicit SprayRouter(const FaultSet& faults) : ports_(faults) {}

  RouterTraits traits() const override {
    return {.classes = ports_.classCount(),
            .mayRevisit = false,
            .draws = true,
            .sprays = true,
            .reordersClasses = true};
  }

  int drawChoice(NodeId /*source*/, NodeId /*destination*/, RandomStream& random) const override {
    return static_cast<int>(random.below(std::numeric_limits<int>::max()));
  }

  void route(const SwitchView& here, RouteState& packet, Steps& steps) const override {
    ports_.addSteps(here, packet, steps);
    drawFirst(steps, RandomStream(packet.choice).branch(packet.hops));
  }

 private:
  ShortestPorts ports_;
};

}  // namespace

RouterEntry sprayRouter() {
  return refusing(
      {"spray", "Any port on a shortest surviving path, drawn for each packet at each switch",
       [](const FaultSet& faults) { return std::make_unique<SprayRouter>(faults); }},
      whyTooLargeForTables);
}

}  // namespace fabricsim
