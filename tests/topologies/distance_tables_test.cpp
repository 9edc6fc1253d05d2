#include <gtest/gtest.h>

#include "fabricsim/topologies/families/grid_algebra.hpp"
#include "fabricsim/topologies/graph/graph.hpp"

namespace fabricsim {
namespace {

void expectDistancesOfTheGrid(const Graph& graph, const Grid& grid) {
  for (const SwitchId to : IdRange<SwitchId>(grid.size().switches)) {
    for (const SwitchId from : IdRange<SwitchId>(grid.size().switches)) {
      ASSERT_EQ(graph.hopsBetween(from, to), grid.hopsBetween(from, to));
    }
  }
}

TEST(DistanceTables, AreRightOneAtATimeOrAllAtOnceAndBeyondAByte) {
  for (const std::vector<std::int64_t>& sides : {std::vector<std::int64_t>{13, 11}, {300, 1}}) {
    const GraphPlan plan = cartesianProduct(linePlan(sides[0]), linePlan(sides[1]));
    expectDistancesOfTheGrid(Graph(plan), Grid(Grid::Kind::Mesh, sides));
    const Graph prepared(plan);
    std::int64_t made = 0;
    prepared.makeDistanceTables([&] { ++made; });
    EXPECT_EQ(made, sides[0] * sides[1]);
    expectDistancesOfTheGrid(prepared, Grid(Grid::Kind::Mesh, sides));
  }
}

TEST(DistanceTables, TellAFarSwitchFromOneWithoutAPath) {
  GraphPlan plan = linePlan(300);
  plan.links.pop_back();
  const Graph graph(plan);
  EXPECT_EQ(graph.hopsBetween(SwitchId(298), SwitchId(0)), 298);
  EXPECT_EQ(graph.hopsBetween(SwitchId(299), SwitchId(0)), Topology::unreachable);
}

TEST(TableCache, ForgetsOnlyTheOldestTableWhenItIsFull) {
  TableCache<std::uint8_t> cache(10, 30);
  std::vector<int> made;
  for (const int destination : {0, 1, 2, 3, 1, 2, 3, 0}) {
    cache.get(SwitchId(destination), [&] {
      made.push_back(destination);
      return TableCache<std::uint8_t>::Table(10);
    });
  }
  EXPECT_EQ(made, (std::vector{0, 1, 2, 3, 0}));
}

}  // namespace

}  // namespace fabricsim
