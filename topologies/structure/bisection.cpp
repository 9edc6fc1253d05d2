#include "fabricsim/topologies/structure/bisection.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <map>

#include <boost/dynamic_bitset.hpp>

#include "fabricsim/topologies/structure/metis_bisection.hpp"

namespace fabricsim {
namespace {

using Vertex = SwitchGraph::Vertex;

constexpr std::uint32_t maxSwitchesSplit = 96;
/// All that 24 switches can take, and about a second of work.
constexpr std::uint64_t maxPlacements = 1U << 25;

/// The nodes on either side of the most even split that keeps each switch whole, the fewer first.
using Halves = std::array<std::uint32_t, 2>;

Halves halvesOf(const SwitchGraph& graph) {
  std::map<std::uint32_t, std::uint32_t> switchesByNodes;
  std::uint32_t total = 0;
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
    ++switchesByNodes[graph.nodesOn(vertex)];
    total += graph.nodesOn(vertex);
  }
  boost::dynamic_bitset<> possible(total / 2 + 1, 1);
  for (auto [nodes, switches] : switchesByNodes) {
    // Batches of 1, 2, 4, ... add up to any number of the switches.
    for (std::uint32_t batch = 1; switches > 0; batch *= 2) {
      const std::uint32_t taken = std::min(batch, switches);
      possible |= possible << std::size_t{taken} * nodes;
      switches -= taken;
    }
  }
  std::uint32_t half = total / 2;
  while (!possible[half]) {
    --half;
  }
  return {half, total - half};
}

/// Each switch has as many links as possible to those before it, so that cuts show early.
std::vector<Vertex> tightOrder(const SwitchGraph& graph) {
  constexpr int ordered = std::numeric_limits<int>::min();
  std::vector<Vertex> order;
  std::vector<int> linksBack(graph.size());
  while (order.size() < graph.size()) {
    order.push_back(static_cast<Vertex>(std::ranges::max_element(linksBack) - linksBack.begin()));
    linksBack[order.back()] = ordered;
    for (const auto [other, links] : graph.neighbours(order.back())) {
      linksBack[other] += links;
    }
  }
  return order;
}

/// Branch and bound: a switch yet to be placed will cut its links to one side or to the other.
class SplitSearch {
 public:
  SplitSearch(const SwitchGraph& graph, Halves halves, Bisection known)
      : graph_(graph),
        order_(tightOrder(graph)),
        later_(graph.size()),
        linksTo_(graph.size()),
        room_(halves),
        known_(known) {
    for (auto one = order_.begin(); one != order_.end(); ++one) {
      for (auto other = one + 1; other != order_.end(); ++other) {
        if (const int links = graph.linksBetween(*one, *other); links > 0) {
          later_[*one].push_back({*other, links});
        }
      }
    }
  }

  Bisection run() {
    placeFrom(0, 0);
    if (placements_ <= maxPlacements) {
      known_.atLeast = known_.atMost.value();
    }
    return known_;
  }

 private:
  int leastToCut(Vertex vertex) const { return std::min(linksTo_[vertex][0], linksTo_[vertex][1]); }

  /// Returns by how much that raises the bound.
  int countLinks(Vertex vertex, int side, int sign) {
    int rise = 0;
    for (const auto [other, links] : later_[vertex]) {
      rise -= leastToCut(other);
      linksTo_[other][side] += sign * links;
      rise += leastToCut(other);
    }
    return rise;
  }

  // NOLINTNEXTLINE(misc-no-recursion): it is no deeper than maxSwitchesSplit.
  void placeFrom(std::size_t index, std::uint32_t bound) {
    if (known_.isExact() || (known_.atMost && bound >= *known_.atMost)) {
      return;
    }
    if (index == order_.size()) {
      known_.atMost = bound;
      return;
    }
    const Vertex vertex = order_[index];
    // Between equal halves, the first switch's side makes no difference.
    const int sides = index == 0 && room_[0] == room_[1] ? 1 : 2;
    for (int side = 0; side < sides; ++side) {
      if (graph_.nodesOn(vertex) <= room_[side] && ++placements_ <= maxPlacements) {
        room_[side] -= graph_.nodesOn(vertex);
        const int own = linksTo_[vertex][1 - side] - leastToCut(vertex);
        placeFrom(index + 1, bound + own + countLinks(vertex, side, 1));
        countLinks(vertex, side, -1);
        room_[side] += graph_.nodesOn(vertex);
      }
    }
  }

  const SwitchGraph& graph_;
  std::vector<Vertex> order_;
  /// Each switch's neighbours that come after it in that order.
  std::vector<std::vector<SwitchGraph::Neighbour>> later_;
  /// Each switch's links to those placed on either side.
  std::vector<std::array<int, 2>> linksTo_;
  Halves room_;
  Bisection known_;
  std::uint64_t placements_ = 0;
};

}  // namespace

Bisection searchBisection(const SwitchGraph& graph, Bisection known) {
  const Halves halves = halvesOf(graph);
  if (halves[0] == 0 || graph.arcCount() == 0) {
    return {0, 0};
  }
  if (const auto width = bisectByMetis(graph, halves[0], halves[0] + halves[1])) {
    known.atMost = std::min(known.atMost.value_or(*width), *width);
  }
  return graph.size() <= maxSwitchesSplit ? SplitSearch(graph, halves, known).run() : known;
}

}  // namespace fabricsim
