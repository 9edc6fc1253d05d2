#include "fabricsim/routing/analysis/pair_routes.hpp"

#include <map>
#include <set>

namespace fabricsim {

void PairRoutes::find(NodeId source, NodeId destination) {
  const Network& network = navigator_.network();
  const std::pair ends(network.switchOf(source), network.switchOf(destination));
  const bool isOpen = !navigator_.faults().linkDead(network.portOf(destination));
  if (navigator_.traits().sprays && isOpen && std::exchange(ends_, ends) == ends) {
    return;
  }
  uses_.clear();
  arrivals_.clear();
  if (!isOpen) {
    ends_ = {};
    return;
  }
  for (int choice = 0; choice < navigator_.choiceCount(source, destination); ++choice) {
    if (const double chance = navigator_.chanceOf(source, destination, choice); chance > 0) {
      navigator_.startWithChoice(packet_, source, destination, choice);
      navigator_.traits().sprays ? spread() : walk(chance);
    }
  }
}

void PairRoutes::walk(double chance) {
  Rate narrowest = greatestRate;
  const auto onStep = [&](const SwitchView& here, const Step& step) {
    uses_.push_back({here.portId(step.port), chance});
    narrowest = std::min(narrowest, navigator_.network().traits(here.portId(step.port)).rate());
  };
  if (navigator_.follow(packet_, onStep)) {
    arrivals_.push_back({narrowest, chance});
  }
}

void PairRoutes::spread() {
  const Network& network = navigator_.network();
  // By the switch, and the narrowest link so far.
  using Front = std::map<std::pair<SwitchId, Rate>, double>;
  for (Front front{{{ends_.first, greatestRate}, 1}}; !front.empty();) {
    for (const auto& [place, chance] : std::exchange(front, {})) {
      const auto [at, narrowest] = place;
      if (at == ends_.second) {
        arrivals_.push_back({narrowest, chance});
        continue;
      }
      const Steps& steps = navigator_.stepsAt(SwitchView(navigator_.faults(), at, 0), packet_);
      for (const Step& step : steps) {
        const PortId channel = network.portId(at, step.port);
        uses_.push_back({channel, chance / static_cast<double>(steps.size())});
        front[{network.neighbour(channel), std::min(narrowest, network.traits(channel).rate())}] +=
            uses_.back().chance;
      }
    }
  }
}

RouteEffort effortOfRoutes(Navigator& navigator, const std::vector<NodeId>& nodes) {
  constexpr double samples = 32;
  RandomStream random(0);
  PairRoutes routes(navigator);
  RouteEffort effort;
  const auto count = static_cast<std::uint32_t>(nodes.size());
  for (int sample = 0; sample < samples && count > 1; ++sample) {
    const std::uint32_t source = random.below(count);
    routes.find(nodes[source], nodes[random.belowExcept(count, source)]);
    std::set<PortId> channels;
    for (const PairRoutes::Use& use : routes.uses()) {
      channels.insert(use.channel);
    }
    effort.hops += static_cast<double>(routes.uses().size() + 1) / samples;
    effort.channels += static_cast<double>(channels.size()) / samples;
  }
  return effort;
}

}  // namespace fabricsim
