#include "fabricsim/topologies/structure/symmetry.hpp"

#include <algorithm>
#include <utility>

#include <boost/pending/disjoint_sets.hpp>

#include "fabricsim/base/random.hpp"

namespace fabricsim {
namespace {

using Vertex = SwitchGraph::Vertex;

/// About a second of work. It also bounds the depth of the search, and so its memory.
constexpr std::uint64_t maxSteps = 500'000'000;
constexpr std::uint64_t stepsToSortVertex = 48;

std::uint64_t scramble(std::uint64_t bits) { return RandomStream(bits)(); }

/// A hash of what each switch sees from where it stands. An automorphism keeps colours, so a clash
/// of hashes can slow the search, but cannot mislead it.
struct Colouring {
  std::vector<std::uint64_t> colours;
  std::vector<std::uint64_t> sorted;
};

/// Singles out a switch on either side, refines the colours, and repeats until they all differ.
/// Boost.Graph's isomorphism tests neither refine nor can be given a budget.
class AutomorphismSearch {
 public:
  explicit AutomorphismSearch(const SwitchGraph& graph) : graph_(graph) {}

  bool isSpent() const { return steps_ > maxSteps; }
  /// The image of each switch under the automorphism found last.
  const std::vector<Vertex>& images() const { return images_; }

  Colouring singleOut(Vertex vertex, Colouring colouring) {
    colouring.colours[vertex] = scramble(~colouring.colours[vertex]);
    for (std::size_t before = 0, count = 1; count > before && !isSpent();) {
      before = std::exchange(count, refine(colouring));
    }
    return colouring;
  }

  // NOLINTNEXTLINE(misc-no-recursion): the budget bounds the depth.
  bool maps(const Colouring& from, const Colouring& to) {
    if (isSpent() || from.sorted != to.sorted) {
      return false;
    }
    const auto shared = std::ranges::adjacent_find(from.sorted);
    if (shared == from.sorted.end()) {
      return mapsByColour(from, to);
    }
    const auto first = std::ranges::find(from.colours, *shared) - from.colours.begin();
    const Colouring finer = singleOut(static_cast<Vertex>(first), from);
    for (Vertex image = 0; image < graph_.size() && !isSpent(); ++image) {
      if (to.colours[image] == *shared && maps(finer, singleOut(image, to))) {
        return true;
      }
    }
    return false;
  }

 private:
  /// Mixes its neighbours' colours into each switch's own, and counts the colours.
  std::size_t refine(Colouring& colouring) {
    steps_ += graph_.arcCount() + stepsToSortVertex * graph_.size();
    std::vector<std::uint64_t> next(graph_.size());
    for (Vertex vertex = 0; vertex < graph_.size(); ++vertex) {
      next[vertex] = scramble(colouring.colours[vertex]);
      for (const auto [other, links] : graph_.neighbours(vertex)) {
        next[vertex] += scramble(colouring.colours[other] + links);
      }
    }
    colouring.colours = colouring.sorted = next;
    std::ranges::sort(colouring.sorted);
    return std::unique_copy(colouring.sorted.begin(), colouring.sorted.end(), next.begin()) -
           next.begin();
  }

  bool mapsByColour(const Colouring& from, const Colouring& to) {
    const auto rank = [&](std::uint64_t colour) {
      return std::ranges::lower_bound(from.sorted, colour) - from.sorted.begin();
    };
    std::vector<Vertex> byRank(graph_.size());
    for (Vertex vertex = 0; vertex < graph_.size(); ++vertex) {
      byRank[rank(to.colours[vertex])] = vertex;
    }
    images_.clear();
    for (const std::uint64_t colour : from.colours) {
      images_.push_back(byRank[rank(colour)]);
    }
    for (Vertex vertex = 0; vertex < graph_.size(); ++vertex) {
      for (const auto [other, links] : graph_.neighbours(vertex)) {
        if (graph_.linksBetween(images_[vertex], images_[other]) != links) {
          return false;
        }
      }
    }
    return true;
  }

  const SwitchGraph& graph_;
  std::vector<Vertex> images_;
  std::uint64_t steps_ = 0;
};

}  // namespace

std::optional<bool> searchVertexSymmetry(const SwitchGraph& graph) {
  AutomorphismSearch search(graph);
  const Colouring plain{std::vector<std::uint64_t>(graph.size())};
  const Colouring fromFirst = search.singleOut(0, plain);
  // An automorphism joins whole orbits, so a few of them reach every switch.
  boost::disjoint_sets_with_storage<> orbits(graph.size());
  for (Vertex image = 1; image < graph.size(); ++image) {
    if (orbits.find_set(image) == orbits.find_set(Vertex{0})) {
      continue;
    }
    if (!search.maps(fromFirst, search.singleOut(image, plain))) {
      return search.isSpent() ? std::nullopt : std::optional(false);
    }
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
      orbits.union_set(vertex, search.images()[vertex]);
    }
  }
  return true;
}

}  // namespace fabricsim
