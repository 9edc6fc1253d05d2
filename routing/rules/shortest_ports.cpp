#include "fabricsim/routing/rules/shortest_ports.hpp"

namespace fabricsim {

ShortestPorts::ShortestPorts(const FaultSet& faults)
    : faults_(faults), hops_(faults.network().switchCount()) {
  const std::vector<SwitchId> targets = liveEndSwitches(faults);
  Ways ways;
  timetable_.emplace(faults, targets.size(),
                     [&](std::size_t index, const auto& /*holders*/) -> const Ways& {
                       findShortestWays(faults, targets[index], ways);
                       hops_[targets[index]].assign(ways.hops.begin(), ways.hops.end());

                       return ways;
                     });
}

void ShortestPorts::addSteps(const SwitchView& here, const RouteState& packet, Steps& steps) const {
  if (const auto& hops = hops_[packet.target]; !hops.empty()) {
    const auto nearer = static_cast<std::uint8_t>(hops[here.id()] - 1);
    faults_.forEachLiveNeighbour(here.id(), [&](SwitchId next, Port port) {
      if (hops[next] == nearer) {
        steps.push_back({port, timetable_->classOf(here, port, packet.vcClass)});
      }
    });
  }
}

}  // namespace fabricsim
