#pragma once

#include <utility>
#include <vector>

#include "fabricsim/topologies/network.hpp"

namespace fabricsim {

/// Fills in the hops from the nearest of `starts` to each switch whose entry is still
/// `unreachable`, and returns those switches in the order reached. `forEachNeighbour(id, visit)`
/// defines the graph.
template <typename ForEachNeighbour>
std::vector<SwitchId> searchBreadthFirst(std::vector<SwitchId> starts,
                                         IdVector<SwitchId, int>& hops,
                                         ForEachNeighbour forEachNeighbour) {
  std::vector<SwitchId> reached = std::move(starts);
  for (const SwitchId start : reached) {
    hops[start] = 0;
  }
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const SwitchId from = reached[next];
    forEachNeighbour(from, [&, further = hops[from] + 1](SwitchId to) {
      if (hops[to] == Topology::unreachable) {
        hops[to] = further;
        reached.push_back(to);
      }
    });
  }
  return reached;
}

/// The hops from the nearest of `starts` to each switch of the healthy network, or `unreachable`.
inline IdVector<SwitchId, int> hopsFromNearest(std::vector<SwitchId> starts,
                                               const Network& network) {
  IdVector<SwitchId, int> hops(network.switchCount(), Topology::unreachable);
  searchBreadthFirst(std::move(starts), hops, [&](SwitchId from, auto visit) {
    for (Port port = 0; port < network.portCount(from); ++port) {
      if (const SwitchId to = network.neighbour(network.portId(from, port)); to.valid()) {
        visit(to);
      }
    }
  });
  return hops;
}

}  // namespace fabricsim
