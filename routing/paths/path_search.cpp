#include "fabricsim/routing/paths/path_search.hpp"

#include <algorithm>

namespace fabricsim {

PathSearch::PathSearch(const FaultSet& faults)
    : faults_(faults), network_(faults.network()), visits_(network_.switchCount()) {}

bool PathSearch::find(SwitchId from, SwitchId to, std::uint32_t spread,
                      std::vector<std::uint32_t>& ports) {
  ++search_;
  for (auto& stack : open_) {
    stack.clear();
  }
  reach(from, PortId(), 0, to);
  const auto isEmpty = [](const auto& stack) { return stack.empty(); };
  for (int estimate = visits_[from].hopsLeft; !std::ranges::all_of(open_, isEmpty); ++estimate) {
    std::vector<SwitchId>& stack = open_.at(estimate % open_.size());
    while (!stack.empty()) {
      const SwitchId id = stack.back();
      stack.pop_back();
      if (id == to) {
        appendPath(to, ports);
        return true;
      }
      const bool reachedSoonerSince = visits_[id].hops + visits_[id].hopsLeft < estimate;
      if (!reachedSoonerSince) {
        expand(id, to, spread);
      }
    }
  }
  return false;
}

void PathSearch::reach(SwitchId id, PortId by, int hops, SwitchId goal) {
  Visit& visit = visits_[id];
  if (visit.search != search_) {
    visit.search = search_;
    visit.hopsLeft = network_.topology().hopsBetween(id, goal);
  } else if (visit.hops <= hops) {
    return;
  }
  visit.hops = hops;
  visit.reachedBy = by;
  open_.at((hops + visit.hopsLeft) % open_.size()).push_back(id);
}

void PathSearch::expand(SwitchId id, SwitchId goal, std::uint32_t spread) {
  const int portCount = network_.portCount(id);
  const int hops = visits_[id].hops + 1;
  auto number = static_cast<Port>((spread + id.value) % portCount);
  for (int tried = 0; tried < portCount; ++tried) {
    if (const PortId port = network_.portId(id, number); faults_.open(port)) {
      reach(network_.neighbour(port), port, hops, goal);
    }
    number = number + 1 < portCount ? number + 1 : 0;
  }
}

void PathSearch::appendPath(SwitchId goal, std::vector<std::uint32_t>& ports) const {
  ports.resize(ports.size() + visits_[goal].hops);
  auto slot = ports.rbegin();
  for (PortId port = visits_[goal].reachedBy; port.valid(); ++slot) {
    const SwitchId owner = network_.owner(port);
    *slot = network_.portNumber(owner, port);
    port = visits_[owner].reachedBy;
  }
}

}  // namespace fabricsim
