#include <set>

#include "fabricsim/routing/routers/booksim/booksim_routers.hpp"
#include "fabricsim/routing/rules/tree_position.hpp"
#include "fabricsim/routing/stateful_router.hpp"
#include "fabricsim/topologies/families/dragonfly.hpp"

namespace fabricsim::booksim {
namespace {

/// Each class is a single virtual channel, however many there are. With detours, a packet's choice
/// is its waypoint. Choices past the switches have no chance, and only show `deadlock` each detour.
class DragonflyRouting : public Router {
 public:
  DragonflyRouting(const Network& network, bool detours)
      : network_(network),
        dragonfly_(*network.topology().as<Dragonfly>()),
        switches_(static_cast<int>(network.switchCount())),
        detours_(detours) {}

  RouterTraits traits() const override {
    return {.classes = RouterTraits::unboundedClasses,
            .mayRevisit = false,
            .draws = detours_,
            .readsCredits = detours_};
  }
  int choiceCount(NodeId /*source*/, NodeId /*destination*/) const override {
    return 2 * switches_;
  }
  int drawChoice(NodeId /*source*/, NodeId /*destination*/, RandomStream& random) const override {
    return static_cast<int>(random.below(switches_));
  }
  double chanceOf(NodeId /*source*/, NodeId /*destination*/, int choice) const override {
    return choice < switches_ ? 1.0 / switches_ : 0;
  }

  void route(const SwitchView& here, RouteState& packet, Steps& steps) const override {
    const SwitchId last = network_.switchOf(packet.destination);
    const bool isInLastGroup = groupOf(here.id()) == groupOf(last);
    if (detours_ && packet.hops == 0) {
      packet.target = !isInLastGroup && prefersDetour(here, packet, last)
                          ? SwitchId(packet.choice % switches_)
                          : last;
    }
    const Port exit = portTowards(here.id(), packet.target, packet.source);
    const int direct = detours_ ? 1 : 0;
    const bool isLate = groupOf(here.neighbour(exit)) != groupOf(here.id()) ||
                        packet.vcClass > direct || (isInLastGroup && packet.hops == 0);
    stepIfAlive(here, packet, {exit, packet.target != last ? 0 : direct + (isLate ? 1 : 0)}, steps);
  }

 private:
  int groupOf(SwitchId id) const { return dragonfly_.groupOf(id); }

  Port portTowards(SwitchId from, SwitchId to, NodeId source) const {
    return dragonfly_.minimalPort(source, from, to);
  }

  bool prefersDetour(const SwitchView& here, const RouteState& packet, SwitchId last) const {
    constexpr int biasInFlits = 30;
    const SwitchId waypoint(packet.choice % switches_);
    const auto queuedTowards = [&](SwitchId to) {
      return here.queuedFlits(portTowards(here.id(), to, packet.source));
    };
    return groupOf(waypoint) != groupOf(here.id()) &&
           (packet.choice >= switches_ ||
            queuedTowards(last) > 2 * queuedTowards(waypoint) + biasInFlits);
  }

  const Network& network_;
  const Dragonfly& dragonfly_;
  int switches_;
  bool detours_;
};

/// Climbs by the emptier of two random ports. A packet's choice is the seed of its draws.
class LessLoadedOfTwo : public Router {
 public:
  explicit LessLoadedOfTwo(const Tree& tree) : tree_(tree) {}

  RouterTraits traits() const override {
    return {.mayRevisit = false, .draws = true, .readsCredits = true};
  }
  int drawChoice(NodeId /*source*/, NodeId /*destination*/, RandomStream& random) const override {
    return static_cast<int>(random.below(std::numeric_limits<int>::max()));
  }

  void route(const SwitchView& here, RouteState& packet, Steps& steps) const override {
    if (const TreePosition position(tree_, here, packet); position.mustDescend()) {
      stepIfAlive(here, packet, {position.down().preferred()}, steps);
      return;
    }
    RandomStream random = RandomStream(packet.choice).branch(packet.hops);
    const auto one = static_cast<Port>(random.below(tree_.k()));
    const auto other = static_cast<Port>(random.below(tree_.k()));
    stepIfAlive(here, packet, {here.queuedFlits(one) > here.queuedFlits(other) ? other : one},
                steps);
  }

 private:
  const Tree& tree_;
};

/// Each switch follows its own tree of quickest paths, all in one class. Of two equally quick, it
/// takes the one that Dijkstra's search finds first when it settles the lowest id first.
class LeastLatency : public StatefulRouter {
 public:
  explicit LeastLatency(const Network& network)
      : network_(network), exits_(network.switchCount()) {}

  RouterTraits traits() const override { return {.mayRevisit = false}; }

 private:
  static constexpr Port unreachable = -1;

  void chooseSteps(const SwitchView& here, RouteState& packet, Steps& steps) override {
    if (exits_[here.id()].empty()) {
      exits_[here.id()] = exitsFrom(here.id());
    }
    if (const Port exit = exits_[here.id()][packet.target]; exit != unreachable) {
      stepIfAlive(here, packet, {exit}, steps);
    }
  }

  IdVector<SwitchId, Port> exitsFrom(SwitchId start) const {
    IdVector<SwitchId, Port> exits(network_.switchCount(), unreachable);
    IdVector<SwitchId, std::int64_t> times(network_.switchCount(),
                                           std::numeric_limits<std::int64_t>::max());
    times[start] = 0;
    for (std::set<std::pair<std::int64_t, SwitchId>> open{{0, start}}; !open.empty();) {
      const auto [time, at] = open.extract(open.begin()).value();
      for (Port port = 0; time == times[at] && port < network_.portCount(at); ++port) {
        const PortId link = network_.portId(at, port);
        const SwitchId next = network_.neighbour(link);
        if (const std::int64_t then = time + std::max<int>(1, network_.traits(link).delay);
            next.valid() && then < times[next]) {
          times[next] = then;
          exits[next] = at == start ? port : exits[at];
          open.emplace(then, next);
        }
      }
    }
    return exits;
  }

  const Network& network_;
  /// By switch and then by target.
  IdVector<SwitchId, IdVector<SwitchId, Port>> exits_;
};

}  // namespace

std::unique_ptr<const Router> dragonfly(const FaultSet& faults, bool detours) {
  return std::make_unique<DragonflyRouting>(faults.network(), detours);
}

std::unique_ptr<const Router> lessLoadedOfTwo(const FaultSet& faults) {
  return std::make_unique<LessLoadedOfTwo>(*faults.network().topology().as<Tree>());
}

std::unique_ptr<const Router> leastLatency(const FaultSet& faults) {
  return std::make_unique<LeastLatency>(faults.network());
}

}  // namespace fabricsim::booksim
