#include "fabricsim/routing/navigator.hpp"
#include "fabricsim/routing/routers/further_routers.hpp"
#include "fabricsim/routing/routers/waypoint_router.hpp"
#include "fabricsim/routing/stateful_router.hpp"

namespace fabricsim {
namespace {

struct UgalOptions {
  void declare(OptionSet& options) {
    options.add("ugal-threshold",
                "For the router ugal: by how much it favours the direct route over a detour, in "
                "queued flits times hops",
                threshold, integerIn(0, 1'000'000'000));
  }

  /// One buffer of the default size.
  int threshold = 16;
};

/// Draws one of valiant's routes, and at the first switch weighs it against the direct route by
/// the queue on each one's first port times its hops.
///
/// A packet draws among the even choices. The odd ones take their waypoint whatever the queues, so
/// that `deadlock` sees every route that load can bring about.
class UgalRouter : public StatefulRouter {
 public:
  UgalRouter(const FaultSet& faults, std::unique_ptr<const Router> valiant, UgalOptions options)
      : valiant_(*valiant), guide_("ugal", std::move(valiant), faults, false), options_(options) {}

  RouterTraits traits() const override {
    RouterTraits traits = valiant_.traits();
    traits.readsCredits = true;
    return traits;
  }

  int drawChoice(NodeId source, NodeId destination, RandomStream& random) const override {
    return 2 * valiant_.drawChoice(source, destination, random);
  }

  double chanceOf(NodeId source, NodeId destination, int choice) const override {
    return choice % 2 == 0 ? valiant_.chanceOf(source, destination, choice / 2) : 0;
  }

 private:
  int countRoutes(NodeId source, NodeId destination) override {
    return 2 * valiant_.choiceCount(source, destination);
  }

  void planRoute(RouteState& packet) override {
    if (guide_.network().switchOf(packet.source) != packet.target) {
      guide_.startWithChoice(scout_, packet.source, packet.destination, packet.choice / 2);
      packet.target = scout_.target;
    }
  }

  void chooseSteps(const SwitchView& here, RouteState& packet, Steps& steps) override {
    const SwitchId last = guide_.network().switchOf(packet.destination);
    if (packet.hops == 0 && packet.choice % 2 == 0 &&
        costBy(last, here, packet) <= costBy(packet.target, here, packet) + options_.threshold) {
      packet.target = last;
    }
    valiant_.route(here, packet, steps);
  }

  double costBy(SwitchId waypoint, const SwitchView& here, const RouteState& packet) {
    guide_.startWithChoice(scout_, packet.source, packet.destination, 0);
    scout_.target = waypoint;
    double queue = 0;
    guide_.follow(scout_, [&](const SwitchView& /*at*/, const Step& step) {
      queue = scout_.hops == 0 ? here.queuedFlits(step.port) : queue;
    });
    return queue * scout_.hops;
  }

  const Router& valiant_;
  /// It owns `valiant_`.
  Navigator guide_;
  RouteState scout_;
  UgalOptions options_;
};

}  // namespace

RouterEntry ugalRouter() {
  const RouterEntry usual = usualRouter();
  return {.name = "ugal",
          .help =
              "Takes the route of the router usual or that of valiant, depending on the queues at "
              "the first switch",
          .fits = usual.fits,
          .misfit = usual.misfit,
          .makeInContext =
              [](const RouterContext& context) {
                return std::make_unique<UgalRouter>(context.faults,
                                                    makeValiantRouter(context.faults),
                                                    context.options.as<UgalOptions>());
              },
          .options = RouterOptions::startingAs(UgalOptions())};
}

}  // namespace fabricsim
