#include "fabricsim/topologies/structure/metis_bisection.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <stdexcept>
#include <utility>

#include <metis.h>

namespace fabricsim {
namespace {

using Vertex = SwitchGraph::Vertex;
/// 0 or 1 for each switch.
using Sides = std::vector<idx_t>;

constexpr std::uint64_t maxTries = 64;
/// Over all tries: about a second of work.
constexpr std::uint64_t maxArcsCut = 8'000'000;

class MetisGraph {
 public:
  explicit MetisGraph(const SwitchGraph& graph) {
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
      for (const auto [other, links] : graph.neighbours(vertex)) {
        heads_.push_back(static_cast<idx_t>(other));
        links_.push_back(links);
      }
      starts_.push_back(static_cast<idx_t>(heads_.size()));
      nodes_.push_back(static_cast<idx_t>(graph.nodesOn(vertex)));
    }
  }

  /// `slack` is how much too heavy a side may be, in thousandths.
  Sides bisect(idx_t seed, idx_t slack) {
    std::array<idx_t, METIS_NOPTIONS> options{};
    METIS_SetDefaultOptions(options.data());
    options[METIS_OPTION_SEED] = seed;
    options[METIS_OPTION_UFACTOR] = slack;
    auto size = static_cast<idx_t>(nodes_.size());
    idx_t weightsOfVertex = 1;
    idx_t parts = 2;
    idx_t cut = 0;
    Sides sides(size);
    if (METIS_PartGraphRecursive(&size, &weightsOfVertex, starts_.data(), heads_.data(),
                                 nodes_.data(), nullptr, links_.data(), &parts, nullptr, nullptr,
                                 options.data(), &cut, sides.data()) != METIS_OK) {
      throw std::runtime_error("METIS failed to bisect the network");
    }
    return sides;
  }

 private:
  std::vector<idx_t> starts_{0};
  std::vector<idx_t> heads_;
  std::vector<idx_t> links_;
  std::vector<idx_t> nodes_;
};

/// How many more links are cut once the switch has changed sides.
int costOfMoving(const SwitchGraph& graph, const Sides& sides, Vertex vertex) {
  int cost = 0;
  for (const auto [other, links] : graph.neighbours(vertex)) {
    cost += sides[other] == sides[vertex] ? links : -links;
  }
  return cost;
}

/// METIS only comes near to equal halves. This moves switches off a side that has `excess` nodes
/// too many, the cheapest first, and tells whether that came out even.
bool shed(const SwitchGraph& graph, Sides& sides, idx_t side, std::uint32_t excess) {
  std::set<std::pair<int, Vertex>> byCost;
  for (Vertex vertex = 0; excess > 0 && vertex < graph.size(); ++vertex) {
    if (sides[vertex] == side) {
      byCost.emplace(costOfMoving(graph, sides, vertex), vertex);
    }
  }
  while (!byCost.empty()) {
    const auto [cost, vertex] = byCost.extract(byCost.begin()).value();
    if (graph.nodesOn(vertex) > excess || (graph.nodesOn(vertex) == 0 && cost > 0)) {
      continue;
    }
    excess -= graph.nodesOn(vertex);
    sides[vertex] = 1 - side;
    for (const auto [other, links] : graph.neighbours(vertex)) {
      if (sides[other] == side) {
        const int now = costOfMoving(graph, sides, other);
        byCost.erase({now + 2 * links, other});
        byCost.emplace(now, other);
      }
    }
  }
  return excess == 0;
}

bool evenOut(const SwitchGraph& graph, Sides& sides, std::uint32_t largerHalf) {
  std::array<std::uint32_t, 2> nodes{};
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
    nodes[sides[vertex]] += graph.nodesOn(vertex);
  }
  const idx_t heavier = nodes[1] > nodes[0] ? 1 : 0;
  return shed(graph, sides, heavier, nodes[heavier] - largerHalf);
}

std::uint32_t linksCut(const SwitchGraph& graph, const Sides& sides) {
  std::uint32_t cut = 0;
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
    for (const auto [other, links] : graph.neighbours(vertex)) {
      cut += sides[vertex] < sides[other] ? links : 0;
    }
  }
  return cut;
}

}  // namespace

std::optional<std::uint32_t> bisectByMetis(const SwitchGraph& graph, std::uint32_t half,
                                           std::uint32_t nodes) {
  constexpr std::array slacks{1, 30, 100};
  MetisGraph metis(graph);
  const std::uint64_t tries =
      std::clamp<std::uint64_t>(maxArcsCut / (graph.arcCount() + graph.size()), 1, maxTries);
  std::optional<std::uint32_t> least;
  for (std::uint64_t index = 0; index < tries; ++index) {
    Sides sides = metis.bisect(static_cast<idx_t>(index + 1), slacks[index % slacks.size()]);
    if (evenOut(graph, sides, nodes - half)) {
      const std::uint32_t cut = linksCut(graph, sides);
      least = std::min(least.value_or(cut), cut);
    }
  }
  return least;
}

}  // namespace fabricsim
