#include <gtest/gtest.h>

#include "fabricsim/topologies/families/dragonfly.hpp"
#include "fabricsim/topologies/families/hyperx.hpp"

namespace fabricsim {
namespace {

void expectDistancesOfASearch(const Topology& family, const Graph& searched) {
  for (const SwitchId to : IdRange<SwitchId>(family.size().switches)) {
    for (const SwitchId from : IdRange<SwitchId>(family.size().switches)) {
      ASSERT_EQ(family.hopsBetween(from, to), searched.hopsBetween(from, to))
          << family.name() << " from " << from.value << " to " << to.value;
    }
  }
}

TEST(FamilyDistances, OfADragonflyAreThoseOfASearch) {
  for (int a = 1; a <= 5; ++a) {
    for (int h = 1; h <= 5; ++h) {
      expectDistancesOfASearch(Dragonfly(1, a, h), Graph(dragonflyPlan(1, a, h)));
    }
  }
}

TEST(FamilyDistances, OfAHyperXAreThoseOfASearch) {
  for (const std::vector<std::int64_t>& sides :
       {std::vector<std::int64_t>{1}, {7}, {3, 1, 5}, {2, 4, 3, 2}}) {
    expectDistancesOfASearch(HyperX(sides, 2), Graph(hyperXPlan(sides, 2)));
  }
}

}  // namespace

}  // namespace fabricsim
