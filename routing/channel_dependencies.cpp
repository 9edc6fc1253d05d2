#include "fabricsim/routing/channel_dependencies.hpp"

#include <algorithm>

namespace fabricsim {

DependencyCollector::DependencyCollector(Navigator& navigator) : navigator_(navigator) {}

void DependencyCollector::walkFrom(NodeId source, std::vector<Dependency>& found) {
  const Network& network = navigator_.network();
  ClassedChannel held;
  const auto onStep = [&](const SwitchView& here, const Step& step) {
    const ClassedChannel wanted{here.portId(step.port), step.vcClass};
    while (known_.size() <= static_cast<std::size_t>(step.vcClass)) {
      known_.emplace_back(network.portCount());
    }
    if (held.channel.valid()) {
      std::vector<ClassedChannel>& wants = known_[held.vcClass][held.channel];
      if (std::ranges::find(wants, wanted) == wants.end()) {
        wants.push_back(wanted);
        found.push_back({held, wanted});
      }
    }
    held = wanted;
  };
  for (const NodeId destination : network.nodes()) {
    if (destination != source && !navigator_.faults().nodeCutOff(destination)) {
      held = {};
      navigator_.walk(packet_, source, destination, onStep);
    }
  }
}

}  // namespace fabricsim
