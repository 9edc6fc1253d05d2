#include "fabricsim/routing/router_registry.hpp"

#include <gtest/gtest.h>

#include "fabricsim/routing/routers/up_down_router.hpp"
#include "tests/support/chain.hpp"
#include "tests/support/networks.hpp"

namespace fabricsim {
namespace {

TEST(RouterRegistry, LetsAFamilyBringItsOwnRuleForARouter) {
  RouterRegistry routers = builtInRouters();
  const Network chain = Chain::network({{}, {}, {}, {}});
  const FaultSet healthyChain(chain);
  EXPECT_FALSE(routers.find("romm").fits(chain.topology()));
  EXPECT_EQ(routers.find("shortest").navigator(healthyChain).traits().classes, 3);

  for (const char* name : {"shortest", "romm"}) {
    routers.addForFamily<Chain>(name, [](const Chain& /*family*/, const FaultSet& faults) {
      return std::make_unique<UpDownRouter>(faults);
    });
    EXPECT_EQ(findRouter(routers, name, chain.topology()).navigator(healthyChain).traits().classes,
              1);
  }

  const Network torus = networkOf("torus:5x5");
  const FaultSet healthyTorus(torus);
  EXPECT_EQ(routers.find("shortest").navigator(healthyTorus).traits().classes, 2);
  EXPECT_TRUE(routers.find("romm").navigator(healthyTorus).traits().draws);
}

TEST(RouterRegistry, RefusesANameThatIsTaken) {
  RouterRegistry routers = builtInRouters();
  const auto make = [](const FaultSet& faults) { return std::make_unique<UpDownRouter>(faults); };
  EXPECT_THROW(routers.add({"optimal", "Taken", make}), std::invalid_argument);
}

TEST(RouterRegistry, GivesARouterAStreamOfItsOwnAndCanMakeItFromTheFaultsAlone) {
  std::vector<std::uint64_t> draws;
  RouterRegistry routers("router");
  routers.add({.name = "own", .makeInContext = [&](RouterContext context) {
                 draws.push_back(context.random());
                 return std::make_unique<UpDownRouter>(context.faults);
               }});
  const Network network = networkOf("mesh:2");
  const FaultSet healthy(network);
  for (const int seed : {1, 2, 1}) {
    routers.find("own").navigator(healthy, RandomStream(seed));
  }
  EXPECT_NE(draws.at(0), draws.at(1));
  EXPECT_EQ(draws.at(0), draws.at(2));
  EXPECT_NE(routers.find("own").make(healthy), nullptr);
}

}  // namespace

}  // namespace fabricsim
