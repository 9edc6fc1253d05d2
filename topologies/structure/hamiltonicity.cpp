#include "fabricsim/topologies/structure/hamiltonicity.hpp"

#include <algorithm>
#include <limits>

#include "fabricsim/base/random.hpp"

namespace fabricsim {
namespace {

using Vertex = SwitchGraph::Vertex;

// Each is about a second of work.
constexpr double maxRotationSteps = 5e8;
constexpr std::uint64_t maxTrialSteps = 200'000'000;

/// A path from the switch with the fewest neighbours, which knows where on it each switch lies.
class GrowingPath {
 public:
  explicit GrowingPath(const SwitchGraph& graph) : graph_(graph), places_(graph.size(), nowhere) {
    push(graph.loneliest());
  }

  std::uint32_t size() const { return static_cast<std::uint32_t>(path_.size()); }
  Vertex end() const { return path_.back(); }
  bool has(Vertex vertex) const { return places_[vertex] != nowhere; }
  std::uint32_t placeOf(Vertex vertex) const { return places_[vertex]; }
  bool closesCycle() const {
    return size() == graph_.size() && graph_.linksBetween(path_.front(), end()) > 0;
  }

  void push(Vertex vertex) {
    places_[vertex] = size();
    path_.push_back(vertex);
  }
  void pop() {
    places_[end()] = nowhere;
    path_.pop_back();
  }
  void reverseFrom(std::uint32_t place) {
    std::reverse(path_.begin() + place, path_.end());
    for (; place < size(); ++place) {
      places_[path_[place]] = place;
    }
  }

 private:
  static constexpr std::uint32_t nowhere = std::numeric_limits<std::uint32_t>::max();

  const SwitchGraph& graph_;
  std::vector<Vertex> path_;
  std::vector<std::uint32_t> places_;
};

/// The free neighbour of the path's end that has the fewest free neighbours itself.
std::optional<Vertex> maxEnclosedNeighbour(const SwitchGraph& graph, const GrowingPath& path) {
  const auto isFree = [&](SwitchGraph::Neighbour neighbour) { return !path.has(neighbour.vertex); };
  std::optional<Vertex> best;
  std::ptrdiff_t fewest = std::numeric_limits<std::ptrdiff_t>::max();
  for (const SwitchGraph::Neighbour next : graph.neighbours(path.end())) {
    const auto ways =
        isFree(next) ? std::ranges::count_if(graph.neighbours(next.vertex), isFree) : fewest;
    if (ways < fewest) {
      fewest = ways;
      best = next.vertex;
    }
  }
  return best;
}

/// Pósa's method: a path that is stuck links its end back into itself, and so gets another end.
bool findsCycleByRotation(const SwitchGraph& graph) {
  constexpr std::uint32_t rotationsAtOneEnd = 16;
  const double budget = std::min(maxRotationSteps, 1e4 * graph.size() * graph.size());
  RandomStream random(0);
  GrowingPath path(graph);
  for (double steps = 0; steps < budget && !path.closesCycle();) {
    if (const std::optional<Vertex> next = maxEnclosedNeighbour(graph, path)) {
      path.push(*next);
      continue;
    }
    const std::vector<SwitchGraph::Neighbour>& around = graph.neighbours(path.end());
    const Vertex pivot = around[random.below(static_cast<std::uint32_t>(around.size()))].vertex;
    const std::uint32_t place = random.below(rotationsAtOneEnd) == 0 ? 0 : path.placeOf(pivot) + 1;
    path.reverseFrom(place);
    steps += static_cast<double>(path.size() - place + around.size());
  }
  return path.closesCycle();
}

/// Tries every path, but gives one up once it leaves a switch with fewer than two ways.
std::optional<bool> tryEveryPath(const SwitchGraph& graph) {
  GrowingPath path(graph);
  std::vector<int> ways(graph.size());
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
    ways[vertex] = static_cast<int>(graph.neighbours(vertex).size());
  }
  std::uint64_t steps = 0;
  // The first switch stays open to its neighbours, since the cycle has to return to it.
  const auto changeWaysRoundEnd = [&](int change) {
    for (const auto [vertex, links] : graph.neighbours(path.end())) {
      ways[vertex] += path.size() > 1 ? change : 0;
      ++steps;
    }
  };
  const auto isStranded = [&](SwitchGraph::Neighbour neighbour) {
    return !path.has(neighbour.vertex) && ways[neighbour.vertex] < 2;
  };

  // For each switch on the path, how many of its neighbours have been tried.
  std::vector<std::size_t> tried{0};
  while (!path.closesCycle()) {
    const std::vector<SwitchGraph::Neighbour>& around = graph.neighbours(path.end());
    if (++steps > maxTrialSteps) {
      return std::nullopt;
    }
    if (tried.back() == around.size()) {
      if (path.size() == 1) {
        return false;
      }
      tried.pop_back();
      path.pop();
      changeWaysRoundEnd(1);
    } else if (const Vertex next = around[tried.back()++].vertex; !path.has(next)) {
      changeWaysRoundEnd(-1);
      path.push(next);
      tried.push_back(std::ranges::any_of(around, isStranded) ? graph.neighbours(next).size() : 0);
    }
  }
  return true;
}

}  // namespace

std::optional<bool> searchHamiltonianCycle(const SwitchGraph& graph) {
  if (graph.neighbours(graph.loneliest()).size() < 2) {
    return false;
  }
  return findsCycleByRotation(graph) ? true : tryEveryPath(graph);
}

}  // namespace fabricsim
