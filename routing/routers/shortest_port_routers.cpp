// The routers that may take any port on a shortest surviving path. They differ in how they choose.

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

/// Takes the port that a hash of the flow gives. If it is adaptive, that port only wins a tie of
/// free credits, so that an idle network spreads its flows too.
template <bool IsAdaptive>
class FlowHashRouter : public Router {
 public:
  explicit FlowHashRouter(const RouterContext& context)
      : ports_(context.faults), random_(context.random) {}

  RouterTraits traits() const override {
    RouterTraits traits{.classes = ports_.classCount(),
                        .mayRevisit = false,
                        .adaptive = IsAdaptive,
                        .reordersClasses = true,
                        .hashesFlows = !IsAdaptive};
    if constexpr (IsAdaptive) {
      traits.firstEscapeClass = 0;
    }
    return traits;
  }

  void route(const SwitchView& here, RouteState& packet, Steps& steps) const override {
    ports_.addSteps(here, packet, steps);
    const bool isRehashed = !IsAdaptive && packet.choice != 0;
    drawFirst(steps,
              streamOfFlow(isRehashed ? random_.branch(packet.choice) : random_, here, packet));
    if constexpr (IsAdaptive) {
      rankByCredits(here, steps);
    }
  }

 private:
  ShortestPorts ports_;
  RandomStream random_;
};

template <bool IsAdaptive>
std::unique_ptr<const Router> makeFlowHashRouter(const RouterContext& context) {
  return std::make_unique<FlowHashRouter<IsAdaptive>>(context);
}

}  // namespace

RouterEntry sprayRouter() {
  return refusing(
      {"spray", "Any port on a shortest surviving path, drawn for each packet at each switch",
       [](const FaultSet& faults) { return std::make_unique<SprayRouter>(faults); }},
      whyTooLargeForTables);
}

RouterEntry ecmpRouter() {
  return refusing(
      {.name = "ecmp",
       .help = "Any port on a shortest surviving path, by a hash, so that a flow keeps its path",
       .makeInContext = makeFlowHashRouter<false>},
      whyTooLargeForTables);
}

RouterEntry leastLoadedRouter() {
  return refusing(
      {.name = "least-loaded",
       .help = "The port with the most free credits among those on a shortest surviving path",
       .makeInContext = makeFlowHashRouter<true>},
      whyTooLargeForTables);
}

}  // namespace fabricsim
