#include <set>

#include <gtest/gtest.h>

#include "fabricsim/routing/analysis/dependency_graph.hpp"
#include "fabricsim/routing/router_registry.hpp"
#include "tests/support/properties.hpp"

namespace fabricsim {
namespace {

TEST(FurtherRouters, ThatKnowTheFaultsDeliverWheneverAPathSurvives) {
  checkProperty(60, [] {
    const Network network = anyNetwork();
    const FaultSet faults = anyFaults(network);
    for (const std::string router :
         {"spray", "ecmp", "least-loaded", "balanced", "valiant", "ugal"}) {
      Navigator navigator = navigatorOf(router, faults);
      for (const NodeId source : liveNodes(faults)) {
        const std::vector<int> hops = breadthFirstHops(faults, network.switchOf(source));
        for (const NodeId destination : liveNodes(faults)) {
          const int least = hops[network.switchOf(destination).value];
          const auto path = walkPath(navigator, source, destination);
          RC_ASSERT(path.has_value() == (least >= 0));
          if (path && router != "valiant" && router != "ugal") {
            RC_ASSERT(std::ssize(*path) == least + 1);
          }
        }
      }
    }
  });
}

TEST(FurtherRouters, CloseNoCycleInTheClassesThatTheyDeclare) {
  const RouterRegistry routers = builtInRouters();
  checkProperty(300, [&] {
    const Network network = anyNetwork();
    const FaultSet faults = anyFaults(network);
    std::vector<std::string> fitting = furtherRouterNames;
    std::erase_if(fitting, [&](const std::string& name) {
      return !routers.find(name).fits(network.topology());
    });
    Navigator navigator = navigatorOf(*rc::gen::elementOf(fitting), faults);
    if (navigator.traits().draws && network.nodeCount() > 24) {
      return;  // It has too many routes for a quick test.
    }
    const std::vector<Dependency> dependencies = dependenciesOf(navigator);
    for (const Dependency& dependency : dependencies) {
      RC_ASSERT(dependency.wanted.vcClass < navigator.traits().classes);
    }
    RC_ASSERT(DependencyGraph(dependencies).shortestCycle(navigator.traits().classes).empty());
  });
}

TEST(FurtherRouters, NeedThePublishedNumbersOfClasses) {
  for (const auto& [spec, router, classes] :
       std::vector<std::tuple<std::string, std::string, int>>{{"dragonfly:1,4,2", "minimal", 2},
                                                              {"dragonfly:1,4,2", "valiant", 3},
                                                              {"dragonfly:1,4,2", "ugal", 3},
                                                              {"hyperx:4x3x2,2", "xyz", 1},
                                                              {"mesh:5x4", "o1turn", 2},
                                                              {"mesh:5x4", "romm", 2},
                                                              {"mesh:5x4", "west-first", 1},
                                                              {"mesh:3x4x3", "negative-first", 1},
                                                              {"mesh:6x5", "odd-even", 1},
                                                              {"fattree:3,3", "spray", 1}}) {
    const Network network = networkOf(spec);
    const FaultSet healthy(network);
    Navigator navigator = navigatorOf(router, healthy);
    EXPECT_EQ(navigator.traits().classes, classes) << router;
    EXPECT_EQ(DependencyGraph(dependenciesOf(navigator)).classesNeeded(), classes) << router;
  }
}

TEST(FurtherRouters, OnAHealthyMeshTakeShortestPaths) {
  const Network mesh = networkOf("mesh:6x5");
  const FaultSet healthy(mesh);
  for (const char* router : {"o1turn", "romm", "west-first", "negative-first", "odd-even"}) {
    Navigator navigator = navigatorOf(router, healthy);
    forEachPair(mesh, [&](NodeId source, NodeId destination) {
      ASSERT_EQ(walkPath(navigator, source, destination).value().size(),
                mesh.topology().hopsBetween(mesh.switchOf(source), mesh.switchOf(destination)) + 1)
          << router;
    });
  }
}

TEST(FurtherRouters, SprayDrawsForEachPacketAndEcmpForEachFlow) {
  const Network network = networkOf("fattree:4,2");
  const FaultSet healthy(network);
  const auto rootsUsed = [&](const std::string& router) {
    Navigator navigator = navigatorOf(router, healthy);
    std::set<Port> ports;
    RouteState packet;
    for (std::uint32_t serial = 0; serial < 100; ++serial) {
      navigator.walk(
          packet, NodeId(0), NodeId(15),
          [&](const SwitchView& /*here*/, const Step& step) {
            if (packet.hops == 0) {
              ports.insert(step.port);
            }
          },
          serial);
    }
    return ports.size();
  };
  EXPECT_EQ(rootsUsed("spray"), 4);
  EXPECT_EQ(rootsUsed("ecmp"), 1);
}

}  // namespace
}  // namespace fabricsim
