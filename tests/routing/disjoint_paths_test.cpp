#include "fabricsim/routing/paths/disjoint_paths.hpp"

#include <numeric>
#include <set>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/successive_shortest_path_nonnegative_weights.hpp>
#include <gmock/gmock.h>

#include "tests/support/properties.hpp"

namespace fabricsim {
namespace {

using Lengths = std::multiset<int>;

/// Nothing unless the paths are alive, end at `to` and share no other switch.
std::optional<Lengths> checkedLengths(const PathSet& paths, const FaultSet& faults, SwitchId from,
                                      SwitchId to) {
  const Network& network = faults.network();
  std::set<SwitchId> taken{from, to};
  Lengths lengths;
  for (std::size_t index = 0; index < paths.size(); ++index) {
    SwitchId at = from;
    for (const Port port : paths[index]) {
      const bool isFirstHop = at == from && lengths.size() == index;
      if ((!isFirstHop && !taken.insert(at).second) || !faults.open(network.portId(at, port))) {
        return std::nullopt;
      }
      if (isFirstHop) {
        lengths.insert(static_cast<int>(paths[index].size()));
      }
      at = network.neighbour(network.portId(at, port));
    }
    if (at != to || lengths.count(1) > 1) {
      return std::nullopt;
    }
  }
  return lengths;
}

/// The number of disjoint paths and their least total length, by Boost.Graph.
std::pair<int, int> leastCostFlow(const FaultSet& faults, SwitchId from, SwitchId to) {
  using Edge =
      boost::adjacency_list_traits<boost::vecS, boost::vecS, boost::directedS>::edge_descriptor;
  struct Arc {
    int capacity;
    /// Boost adds up the distances of what it cannot reach, which would overflow an int.
    double hops;
    int left = 0;
    Edge back;
  };
  const Network& network = faults.network();
  const std::uint32_t exits = network.switchCount();
  boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property, Arc> graph(
      std::size_t{2} * exits);
  std::vector<Edge> arcs;
  const auto add = [&](std::size_t tail, std::size_t head, double hops) {
    const Edge forth = add_edge(tail, head, {1, hops}, graph).first;
    graph[forth].back = add_edge(head, tail, {0, -hops, 0, forth}, graph).first;
    arcs.push_back(forth);
  };
  for (const SwitchId id : network.switches()) {
    add(id.value, exits + id.value, 0);
  }
  for (const PortId port : network.ports()) {
    if (faults.open(port)) {
      add(exits + network.owner(port).value, network.neighbour(port).value, 1);
    }
  }
  std::vector<Edge> parents(num_vertices(graph));
  std::vector<double> distances(parents.size());
  std::vector<double> potentials(parents.size());
  boost::successive_shortest_path_nonnegative_weights(
      graph, exits + from.value, to.value, get(&Arc::capacity, graph), get(&Arc::left, graph),
      get(&Arc::hops, graph), get(&Arc::back, graph), get(boost::vertex_index, graph),
      parents.data(), distances.data(), potentials.data());
  std::pair<int, int> flow;
  for (const Edge& arc : arcs) {
    flow.first += graph[arc].left == 0 && target(arc, graph) == to.value ? 1 : 0;
    flow.second += graph[arc].left == 0 ? static_cast<int>(graph[arc].hops) : 0;
  }
  return flow;
}

/// The three classes, where a side of 2 has no long way round and one side to step to.
Lengths lengthsByLemma(const std::vector<int>& sides, int from, int to) {
  std::vector<int> along;
  for (const int side : sides) {
    const int ahead = (to % side - from % side + side) % side;
    along.push_back(std::min(ahead, side - ahead));
    from /= side;
    to /= side;
  }
  const int m = std::accumulate(along.begin(), along.end(), 0);
  Lengths lengths;
  for (std::size_t axis = 0; axis < sides.size(); ++axis) {
    lengths.insert(along[axis] > 0 ? m : m + 2);
    if (sides[axis] > 2) {
      lengths.insert(along[axis] > 0 ? m - 2 * along[axis] + sides[axis] : m + 2);
    }
  }
  return lengths;
}

TEST(DisjointPaths, OfToriAndHypercubesHaveTheThreeLengthsForEveryPair) {
  const std::vector<std::vector<int>> shapes{{3},          {8},       {3, 3},    {4, 6},
                                             {5, 7},       {3, 4, 5}, {4, 4, 4}, {3, 3, 3, 4},
                                             {2, 2, 2, 2}, {2, 5, 2}};
  for (const std::vector<int>& sides : shapes) {
    const Network network(std::make_shared<Grid>(
        Grid::Kind::Torus, std::vector<std::int64_t>(sides.begin(), sides.end())));
    const FaultSet healthy(network);
    DisjointPaths paths(healthy);
    forEachPair(network, [&](NodeId source, NodeId destination) {
      const SwitchId from(source.value);
      const SwitchId to(destination.value);
      ASSERT_EQ(checkedLengths(paths.between(from, to), healthy, from, to),
                lengthsByLemma(sides, from.value, to.value))
          << network.topology().name() << " from " << from.value << " to " << to.value;
    });
  }
}

TEST(DisjointPaths, AreAsManyAsBoostFindsAndFromScratchAsShort) {
  checkProperty(200, [] {
    const Network network = anyNetwork();
    const FaultSet faults = anyFaults(network);
    DisjointPaths paths(faults);
    PathFlow flow(faults);
    const int last = static_cast<int>(network.nodeCount()) - 1;
    for (int pair = 0; pair < 6; ++pair) {
      const SwitchId from = network.switchOf(NodeId(anyInteger(0, last)));
      const SwitchId to = network.switchOf(NodeId(anyInteger(0, last)));
      if (from == to) {
        RC_ASSERT(paths.between(from, to).size() == (faults.switchDead(from) ? 0U : 1U));
        continue;
      }
      const auto [count, hops] = leastCostFlow(faults, from, to);
      RC_ASSERT(std::ssize(checkedLengths(paths.between(from, to), faults, from, to).value()) ==
                count);

      PathSet fromScratch;
      flow.complete(from, to, network.switchCount(), fromScratch);
      const Lengths lengths = checkedLengths(fromScratch, faults, from, to).value();
      RC_ASSERT(std::ssize(lengths) == count);
      RC_ASSERT(std::accumulate(lengths.begin(), lengths.end(), 0) == hops);
    }
  });
}

}  // namespace
}  // namespace fabricsim
