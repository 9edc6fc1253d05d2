#include "fabricsim/routing/analysis/dependency_graph.hpp"

#include <algorithm>
#include <utility>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/strong_components.hpp>
#include <boost/range/iterator_range_core.hpp>

namespace fabricsim {
namespace {

template <typename Value>
void sortUnique(std::vector<Value>& values) {
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

/// The graph as a run with a given number of classes has it.
class FoldedGraph {
 public:
  FoldedGraph(std::vector<Dependency> dependencies, int classes) {
    for (Dependency& dependency : dependencies) {
      for (ClassedChannel* end : {&dependency.held, &dependency.wanted}) {
        end->vcClass = std::min(end->vcClass, classes - 1);
        vertices_.push_back(*end);
      }
    }
    sortUnique(vertices_);
    sortUnique(dependencies);
    for (const Dependency& dependency : dependencies) {
      add_edge(indexOf(dependency.held), indexOf(dependency.wanted), graph_);
    }
    component_.resize(vertices_.size());
    componentCount_ = boost::strong_components(
        graph_,
        boost::make_iterator_property_map(component_.begin(), boost::identity_property_map()));
  }

  bool hasCycle() const { return componentCount_ < vertices_.size(); }

  std::vector<ClassedChannel> shortestCycle() const {
    std::vector<ClassedChannel> best;
    std::vector<Visit> visits(vertices_.size());
    for (std::size_t start = 0; hasCycle() && start < vertices_.size(); ++start) {
      const std::size_t longest = best.empty() ? vertices_.size() : best.size() - 1;
      if (std::vector<ClassedChannel> cycle = cycleFrom(start, longest, visits); !cycle.empty()) {
        best = std::move(cycle);
      }
    }
    return best;
  }

 private:
  using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS>;

  struct Visit {
    /// The start of the search that reached this vertex last.
    std::optional<std::size_t> start;
    std::size_t parent = 0;
    std::size_t length = 0;
  };

  std::size_t indexOf(ClassedChannel vertex) const {
    return std::lower_bound(vertices_.begin(), vertices_.end(), vertex) - vertices_.begin();
  }

  /// A shortest cycle whose lowest vertex is `start`, if one has at most `longest` edges. Boost's
  /// own search cannot stop at a depth, which is what makes trying every start affordable.
  std::vector<ClassedChannel> cycleFrom(std::size_t start, std::size_t longest,
                                        std::vector<Visit>& visits) const {
    visits[start] = {start, start, 1};
    std::vector<std::size_t> queue{start};
    for (std::size_t next = 0; next < queue.size() && visits[queue[next]].length <= longest;
         ++next) {
      const std::size_t from = queue[next];
      for (const std::size_t to : boost::make_iterator_range(adjacent_vertices(from, graph_))) {
        if (to == start) {
          return pathTo(from, visits);
        }
        if (to > start && component_[to] == component_[start] && visits[to].start != start) {
          visits[to] = {start, from, visits[from].length + 1};
          queue.push_back(to);
        }
      }
    }
    return {};
  }

  std::vector<ClassedChannel> pathTo(std::size_t last, const std::vector<Visit>& visits) const {
    std::vector<ClassedChannel> path(visits[last].length);
    for (auto slot = path.rbegin(); slot != path.rend(); ++slot, last = visits[last].parent) {
      *slot = vertices_[last];
    }
    return path;
  }

  std::vector<ClassedChannel> vertices_;
  Graph graph_;
  std::vector<std::size_t> component_;
  std::size_t componentCount_ = 0;
};

}  // namespace

DependencyGraph::DependencyGraph(std::vector<Dependency> dependencies)
    : dependencies_(std::move(dependencies)) {
  sortUnique(dependencies_);
}

std::vector<ClassedChannel> DependencyGraph::shortestCycle(int classes) const {
  return FoldedGraph(dependencies_, classes).shortestCycle();
}

std::optional<int> DependencyGraph::classesNeeded() const {
  int enough = 1;
  for (const Dependency& dependency : dependencies_) {
    enough = std::max({enough, dependency.held.vcClass + 1, dependency.wanted.vcClass + 1});
  }
  if (FoldedGraph(dependencies_, enough).hasCycle()) {
    return std::nullopt;
  }
  // Merging classes can close a cycle but never open one, so bisection finds the least.
  for (int tooFew = 0; enough - tooFew > 1;) {
    const int middle = (tooFew + enough) / 2;
    (FoldedGraph(dependencies_, middle).hasCycle() ? tooFew : enough) = middle;
  }
  return enough;
}

}  // namespace fabricsim
