#include "fabricsim/routing/analysis/worst_case.hpp"

#define LEMON_ONLY_TEMPLATES

#include <numeric>

#include <lemon/maps.h>
#include <lemon/network_simplex.h>
#include <lemon/smart_graph.h>

#include "fabricsim/base/error.hpp"
#include "fabricsim/routing/analysis/pair_routes.hpp"

namespace fabricsim {
namespace {

/// The chance that a pair's packet takes some channel.
struct PairLoad {
  NodeId source;
  NodeId destination;
  double chance;
};

using PairLoads = std::vector<PairLoad>;

IdVector<PortId, PairLoads> loadsByChannel(Navigator& navigator, const std::vector<NodeId>& nodes) {
  IdVector<PortId, PairLoads> loads(navigator.network().portCount());
  PairRoutes routes(navigator);
  for (const NodeId source : nodes) {
    for (const NodeId destination : nodes) {
      if (source == destination) {
        continue;
      }
      routes.find(source, destination);
      for (const auto& [channel, chance] : routes.uses()) {
        PairLoads& pairs = loads[channel];
        if (pairs.empty() || pairs.back().source != source ||
            pairs.back().destination != destination) {
          pairs.push_back({source, destination, 0});
        }
        pairs.back().chance += chance;
      }
    }
  }
  return loads;
}

/// No matching weighs more than if every source, or every destination, had its best partner.
double maxLoadOf(const PairLoads& pairs, std::uint32_t nodeCount) {
  const auto sumOfBest = [&](NodeId PairLoad::*end) {
    IdVector<NodeId, double> best(nodeCount);
    for (const PairLoad& pair : pairs) {
      best[pair.*end] = std::max(best[pair.*end], pair.chance);
    }
    return std::accumulate(best.begin(), best.end(), 0.0);
  };
  return std::min(sumOfBest(&PairLoad::source), sumOfBest(&PairLoad::destination));
}

/// As a circulation of least cost from a hub through sources and destinations and back.
PairLoads heaviestMatching(const PairLoads& pairs, std::uint32_t nodeCount) {
  using Graph = lemon::SmartDigraph;
  constexpr double wholeCostOfChance = 0x1p32;
  Graph graph;
  const Graph::Node hub = graph.addNode();
  IdVector<NodeId, std::pair<Graph::Node, Graph::Node>> ends;
  for (std::uint32_t node = 0; node < nodeCount; ++node) {
    ends.emplace_back(graph.addNode(), graph.addNode());
    graph.addArc(hub, ends.back().first);
    graph.addArc(ends.back().second, hub);
  }
  std::vector<Graph::Arc> arcs;
  for (const PairLoad& pair : pairs) {
    arcs.push_back(graph.addArc(ends[pair.source].first, ends[pair.destination].second));
  }
  Graph::ArcMap<std::int64_t> costs(graph, 0);
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    costs[arcs[index]] = -std::llround(pairs[index].chance * wholeCostOfChance);
  }
  lemon::NetworkSimplex<Graph, int, std::int64_t> simplex(graph);
  simplex.costMap(costs).upperMap(lemon::constMap<Graph::Arc>(1)).run();
  PairLoads matching;
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    if (simplex.flow(arcs[index]) > 0) {
      matching.push_back(pairs[index]);
    }
  }
  return matching;
}

/// The nodes that are left send to each other, and to themselves only if a single one is left.
std::vector<std::uint32_t> completed(const PairLoads& matching, const std::vector<NodeId>& nodes,
                                     std::uint32_t nodeCount) {
  std::vector<std::uint32_t> partners(nodeCount);
  std::iota(partners.begin(), partners.end(), 0);
  std::vector<NodeId> sources = nodes;
  std::vector<NodeId> destinations = nodes;
  for (const PairLoad& pair : matching) {
    partners[pair.source.value] = pair.destination.value;
    std::erase(sources, pair.source);
    std::erase(destinations, pair.destination);
  }
  for (std::size_t index = 0; index < sources.size(); ++index) {
    if (sources[index] == destinations[index]) {
      std::swap(destinations[index], destinations[(index + 1) % sources.size()]);
    }
  }
  for (std::size_t index = 0; index < sources.size(); ++index) {
    partners[sources[index].value] = destinations[index].value;
  }
  return partners;
}

void checkSize(Navigator& navigator, const std::vector<NodeId>& nodes) {
  constexpr double maxHops = 3e8;
  constexpr double maxEntries = 1e8;

  const auto pairs = static_cast<double>(nodes.size() * nodes.size());
  const RouteEffort effort = effortOfRoutes(navigator, nodes);
  if (pairs * effort.hops > maxHops || pairs * effort.channels > maxEntries) {
    throw InputError(
        "the worst case of {} on {} is too large to search: the routes of all pairs have {:.2g} "
        "hops over {:.2g} channels, and the limits are {:g} and {:g}; try a smaller network of the "
        "same kind",
        navigator.routerName(), navigator.network().topology().name(), pairs * effort.hops,
        pairs * effort.channels, maxHops, maxEntries);
  }
}

}  // namespace

std::vector<std::uint32_t> worstPermutation(Navigator& navigator) {
  const Network& network = navigator.network();
  const std::vector<NodeId> nodes = liveNodes(navigator.faults());
  checkSize(navigator, nodes);
  const IdVector<PortId, PairLoads> loads = loadsByChannel(navigator, nodes);
  std::vector<std::pair<double, PortId>> candidates;
  for (const PortId channel : network.ports()) {
    candidates.emplace_back(
        maxLoadOf(loads[channel], network.nodeCount()) / network.traits(channel).rate().value(),
        channel);
  }
  std::ranges::sort(candidates, std::greater());

  PairLoads worst;
  double worstUse = 0;
  for (const auto& [maxUse, channel] : candidates) {
    if (maxUse <= worstUse * (1 + 1e-12)) {
      break;
    }
    PairLoads matching = heaviestMatching(loads[channel], network.nodeCount());
    double use = 0;
    for (const PairLoad& pair : matching) {
      use += pair.chance / network.traits(channel).rate().value();
    }
    if (use > worstUse) {
      worstUse = use;
      worst = std::move(matching);
    }
  }
  return completed(worst, nodes, network.nodeCount());
}

}  // namespace fabricsim
