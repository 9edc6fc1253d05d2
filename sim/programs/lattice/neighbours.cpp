#include "fabricsim/sim/programs/lattice/neighbours.hpp"

#include <set>

#include "fabricsim/base/error.hpp"
#include "fabricsim/base/text.hpp"
#include "fabricsim/faults/reachability.hpp"

namespace fabricsim {
namespace {

template <typename Visit>
void forEachFace(const Placement& placement, Visit visit) {
  const Layout& layout = placement.plan().layout;
  for (int node = 0; node < placement.size(); ++node) {
    for (int axis = 0; axis < layout.dimension(); ++axis) {
      for (int direction = 1; direction >= -1 && layout.grid[axis] > 1; direction -= 2) {
        visit(NodeId(node), NodeId(placement.neighbourOf(node, axis, direction)));
      }
    }
  }
}

}  // namespace

NeighbourHops hopsBetweenNeighbours(const Placement& placement, Navigator& navigator) {
  return hopsBetweenNeighbours(placement, navigator, liveNodes(FaultSet(navigator.network())));
}

NeighbourHops hopsBetweenNeighbours(const Placement& placement, Navigator& navigator,
                                    const std::vector<NodeId>& nodes) {
  NeighbourHops hops;
  if (navigator.traits().readsCredits) {
    return hops;  // No walk can tell which routes it takes under load.
  }
  // So many draws in all put the mean within about 0.1% of its expectation.
  const int drawsForFace = 1 + 100'000 / placement.size();
  RouteState packet;
  forEachFace(placement, [&](NodeId sender, NodeId receiver) {
    const NodeId from = nodes[sender.value];
    const NodeId to = nodes[receiver.value];
    for (int choice = navigator.traits().draws ? drawsForFace : navigator.choiceCount(from, to);
         choice-- > 0;) {
      if (navigator.walk(
              packet, from, to, [](const SwitchView&, const Step&) {}, choice)) {
        ++hops.routes;
        hops.sum += packet.hops;
        hops.most = std::max(hops.most, packet.hops);
      }
    }
  });
  return hops;
}

std::string cutOffNeighbours(const Placement& placement, const FaultSet& faults) {
  constexpr std::size_t maxNamed = 12;
  const Network& network = faults.network();
  const Reachability reachability(faults);
  std::set<std::pair<std::uint32_t, std::uint32_t>> pairs;
  forEachFace(placement, [&](NodeId from, NodeId to) {
    if (!reachability.nodesConnected(from, to)) {
      pairs.insert(std::minmax(from.value, to.value));
    }
  });
  if (pairs.empty()) {
    return faults.nodeCutOff(NodeId(0)) ? "the only node is cut off" : "";
  }
  std::vector<std::string> names;
  for (auto pair = pairs.begin(); pair != pairs.end() && names.size() < maxNamed; ++pair) {
    names.push_back(fmt::format("{} and {}", network.topology().nameOf(NodeId(pair->first)),
                                network.topology().nameOf(NodeId(pair->second))));
  }
  return fmt::format(
      "these neighbouring nodes are cut off from each other: {}{}", join(names, ", "),
      pairs.size() > names.size() ? fmt::format(", and {} more pairs", pairs.size() - names.size())
                                  : "");
}

}  // namespace fabricsim
