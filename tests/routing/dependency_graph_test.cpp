#include "fabricsim/routing/analysis/dependency_graph.hpp"

#include <set>

#include "tests/support/properties.hpp"

namespace fabricsim {
namespace {

int classesNeeded(const std::string& spec) {
  const Network network = networkOf(spec);
  const FaultSet healthy(network);
  Navigator shortest = navigatorOf("shortest", healthy);
  return DependencyGraph(dependenciesOf(shortest)).classesNeeded().value();
}

TEST(DependencyGraph, HasTheKnownVerdicts) {
  for (const std::string spec : {"mesh:2", "mesh:8x8", "mesh:4x3x5", "hypercube:5", "torus:3x3",
                                 "torus:4x4", "fattree:3,3", "clos:3,3"}) {
    EXPECT_EQ(classesNeeded(spec), 1) << spec;
  }
  for (const std::string spec : {"torus:5", "torus:8x8", "torus:8x8x4", "mikant:3,3"}) {
    EXPECT_EQ(classesNeeded(spec), 2) << spec;
  }
}

TEST(DependencyGraph, OfEveryRouterIsAcyclicFromTheClassesNeededOn) {
  checkProperty(200, [] {
    const Network network = anyNetwork();
    const FaultSet faults = anyFaults(network);
    Navigator navigator = navigatorOf(*rc::gen::elementOf(routersByStrength), faults);
    const DependencyGraph graph(dependenciesOf(navigator));
    const int needed = graph.classesNeeded().value();
    RC_ASSERT(needed <= navigator.traits().classes);
    RC_ASSERT(graph.shortestCycle(needed).empty());
    RC_ASSERT(graph.shortestCycle(needed + 1).empty());
    if (needed > 1) {
      RC_ASSERT(!graph.shortestCycle(needed - 1).empty());
    }
  });
}

/// By walking one more edge at a time from every vertex; 0 if there is no cycle.
std::size_t girthOf(const std::vector<Dependency>& edges) {
  std::set<Dependency> walks(edges.begin(), edges.end());
  for (std::size_t length = 1; length <= edges.size(); ++length) {
    std::set<Dependency> longer;
    for (const Dependency& walk : walks) {
      if (walk.held == walk.wanted) {
        return length;
      }
      for (const Dependency& edge : edges) {
        if (edge.held == walk.wanted) {
          longer.insert({walk.held, edge.wanted});
        }
      }
    }
    walks = longer;
  }
  return 0;
}

TEST(DependencyGraph, GivesAShortestCycleAsWitness) {
  checkProperty(300, [] {
    std::vector<Dependency> edges;
    for (int count = anyInteger(0, 20); count > 0; --count) {
      const int from = anyInteger(0, 11);
      edges.push_back({{PortId(from)}, {PortId((from + anyInteger(1, 4)) % 12)}});
    }
    const DependencyGraph graph(edges);
    const std::vector<ClassedChannel> cycle = graph.shortestCycle(1);
    RC_ASSERT(cycle.size() == girthOf(edges));
    RC_ASSERT(graph.classesNeeded().has_value() == cycle.empty());
    for (std::size_t step = 0; step < cycle.size(); ++step) {
      const Dependency edge{cycle[step], cycle[(step + 1) % cycle.size()]};
      RC_ASSERT(std::find(edges.begin(), edges.end(), edge) != edges.end());
    }
  });
}

}  // namespace
}  // namespace fabricsim
