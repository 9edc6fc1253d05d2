#include <algorithm>
#include <numeric>
#include <set>

#include <gmock/gmock.h>

#include "fabricsim/sim/programs/lattice/layout_search.hpp"
#include "fabricsim/sim/programs/lattice/neighbours.hpp"
#include "tests/support/machines.hpp"
#include "tests/support/properties.hpp"

namespace fabricsim {
namespace {

using Ranked = std::tuple<std::int64_t, std::int64_t, Shape>;

/// Counts the surface site by site, as those of the first subgrid with a neighbour in another.
Ranked rankByCounting(const Shape& lattice, const Shape& grid) {
  Shape subgrid;
  std::ranges::transform(lattice, grid, std::back_inserter(subgrid), std::divides());
  std::int64_t surface = 0;
  for (std::int64_t site = 0; site < volumeOf(subgrid, ""); ++site) {
    const Shape position = coordinatesOf(site, subgrid);
    for (std::size_t axis = 0; axis < grid.size(); ++axis) {
      for (const int step : {-1, 1}) {
        surface += (position[axis] + step + lattice[axis]) % lattice[axis] >= subgrid[axis] ? 1 : 0;
      }
    }
  }
  return {surface, std::ranges::count_if(grid, [](std::int64_t side) { return side > 1; }), grid};
}

bool divides(const Shape& grid, const Shape& lattice) {
  return std::ranges::equal(
      lattice, grid, [](std::int64_t side, std::int64_t nodes) { return side % nodes == 0; });
}

Shape anyLattice() {
  Shape lattice(anyInteger(1, 4));
  std::ranges::generate(lattice, [] { return *rc::gen::element(1, 2, 3, 4, 6, 8, 9, 12); });
  return lattice;
}

std::vector<Ranked> ranksOf(const std::vector<LatticePlan>& plans) {
  std::vector<Ranked> ranks(plans.size());
  std::ranges::transform(plans, ranks.begin(), [](const LatticePlan& plan) {
    return Ranked(plan.layout.surface(),
                  std::get<1>(rankByCounting(plan.layout.grid, plan.layout.grid)),
                  plan.layout.grid);
  });
  return ranks;
}

TEST(Layout, HasTheKnownLeastSurfaces) {
  for (const auto& [lattice, nodes, surface] :
       std::vector<std::tuple<Shape, int, int>>{{{4, 8, 12, 16}, 8, 640},
                                                {{32, 32, 32, 64}, 512, 4096},
                                                {{32, 32, 32, 96}, 8, 65536},
                                                {{24, 24, 24, 36}, 48, 8352},
                                                {{48, 48, 48, 96}, 1296, 7168},
                                                {{64, 64, 64, 128}, 4096, 7168},
                                                {{8, 8, 8, 118}, 59, 1024}}) {
    EXPECT_EQ(plansFor({.nodes = nodes}, {lattice}).front().layout.surface(), surface)
        << shapeText(lattice);
  }
}

TEST(Layout, RanksAllGridsAsBruteForceDoes) {
  checkProperty(60, [] {
    const Shape lattice = anyLattice();
    const int nodes = *rc::gen::element(1, 2, 4, 6, 8, 12, 18, 24, 36);
    std::set<Ranked> all;
    std::set<std::int64_t> counts;
    for (std::int64_t index = 0; index < volumeOf(lattice, ""); ++index) {
      Shape grid = coordinatesOf(index, lattice);
      std::ranges::for_each(grid, [](std::int64_t& side) { ++side; });
      if (divides(grid, lattice)) {
        counts.insert(volumeOf(grid, ""));
        if (volumeOf(grid, "") == nodes) {
          all.insert(rankByCounting(lattice, grid));
        }
      }
    }
    if (all.empty()) {
      RC_ASSERT_THROWS_AS(plansFor({.nodes = nodes}, {lattice}), InputError);
      RC_ASSERT(nearestNodeCounts(lattice, nodes).front() == *std::prev(counts.lower_bound(nodes)));
    } else {
      std::vector<Ranked> best(all.begin(), all.end());
      best.resize(std::min<std::size_t>(best.size(), 5));
      RC_ASSERT(ranksOf(plansFor({.nodes = nodes}, {lattice}, 5)) == best);
    }
  });
}

TEST(Layout, OnAFixedGridIsTheBestAssignmentAndKeepsNeighboursAdjacent) {
  checkProperty(80, [] {
    const Shape lattice = anyLattice();
    Shape sides(anyInteger(1, 5));
    std::ranges::generate(sides, [] { return *rc::gen::element(1, 2, 2, 3, 4); });
    // Those that fold no axes, and then all.
    std::array<std::set<Ranked>, 2> found;
    const Shape choices(sides.size(), std::ssize(lattice));
    for (std::int64_t index = 0; index < volumeOf(choices, ""); ++index) {
      const Shape axisOf = coordinatesOf(index, choices);
      Shape grid(lattice.size(), 1);
      bool folds = false;
      for (std::size_t axis = 0; axis < sides.size(); ++axis) {
        folds = folds || (grid[axisOf[axis]] > 1 && sides[axis] > 1);
        grid[axisOf[axis]] *= sides[axis];
      }
      if (divides(grid, lattice)) {
        found.at(folds ? 1 : 0).insert(rankByCounting(lattice, grid));
      }
    }
    const std::set<Ranked>& allowed = found[0].empty() ? found[1] : found[0];
    RC_PRE(!allowed.empty());
    TestMachine torus("torus:" + shapeText(sides));
    const MachineShape machine = MachineShape::of(torus.network.topology());
    const std::vector<LatticePlan> plans = plansFor(machine, {lattice});
    RC_ASSERT(ranksOf(plans).front() == *allowed.begin());
    const NeighbourHops hops =
        hopsBetweenNeighbours(Placement(plans.front(), machine), torus.navigator);
    RC_ASSERT(hops.sum == hops.routes);
  });
}

TEST(Layout, FoldsAMeshIntoARingWhereItHasOne) {
  TestMachine mesh("mesh:4x3");
  const MachineShape machine = MachineShape::of(mesh.network.topology());
  EXPECT_EQ(
      hopsBetweenNeighbours(Placement(plansFor(machine, {{24}}).front(), machine), mesh.navigator)
          .most,
      1);
}

TEST(Layout, OnATreeKeepsTrafficLowerThanAnyPlainOrdering) {
  for (const char* spec : {"fattree:4,4", "mikant:3,3", "clos:2,5"}) {
    TestMachine tree(spec);
    const MachineShape machine = MachineShape::of(tree.network.topology());
    const auto siteHops = [&](const std::optional<Shape>& ordering) {
      const Placement placement(plansFor(machine, {{48, 48, 144}, ordering}).front(), machine);
      std::int64_t sum = 0;
      for (int node = 0; node < placement.size(); ++node) {
        for (int axis = 0; axis < 3; ++axis) {
          const NodeId neighbour(placement.neighbourOf(node, axis, 1));
          sum += placement.plan().layout.face(axis).sites() *
                 tree.network.topology().hopsBetween(tree.network.switchOf(NodeId(node)),
                                                     tree.network.switchOf(neighbour));
        }
      }
      return sum;
    };
    Shape ordering{0, 1, 2};
    do {
      EXPECT_LE(siteHops(std::nullopt), siteHops(ordering)) << spec << " " << shapeText(ordering);
    } while (std::next_permutation(ordering.begin(), ordering.end()));
  }
}

}  // namespace
}  // namespace fabricsim
