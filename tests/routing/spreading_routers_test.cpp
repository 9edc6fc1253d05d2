#include <bit>
#include <set>

#include <gmock/gmock.h>

#include "fabricsim/faults/reachability.hpp"
#include "fabricsim/routing/analysis/dependency_graph.hpp"
#include "fabricsim/routing/router_registry.hpp"
#include "tests/support/properties.hpp"
#include "tests/support/refusal.hpp"

namespace fabricsim {
namespace {

using testing::HasSubstr;

/// For each choice; a path that is dropped is empty.
std::vector<Path> pathsOf(Navigator& navigator, NodeId source, NodeId destination) {
  std::vector<Path> paths;
  RouteState packet;
  for (int choice = 0; choice < navigator.choiceCount(source, destination); ++choice) {
    Path path{navigator.network().switchOf(source).value};
    const auto note = [&](const SwitchView& here, const Step& step) {
      path.push_back(here.neighbour(step.port).value);
    };
    paths.push_back(navigator.walk(packet, source, destination, note, choice) ? path : Path{});
  }
  return paths;
}

/// Nothing if no number will do, or if a step passes the classes that the router declares.
std::optional<int> classesNeededBy(Navigator& navigator) {
  const std::vector<Dependency> dependencies = dependenciesOf(navigator);
  for (const Dependency& dependency : dependencies) {
    if (std::max(dependency.held.vcClass, dependency.wanted.vcClass) >=
        navigator.traits().classes) {
      return std::nullopt;
    }
  }
  return DependencyGraph(dependencies).classesNeeded();
}

TEST(AxisOrders, AreTakenAsNamed) {
  const Network network = networkOf("mesh:3x1x3x3");
  const FaultSet healthy(network);
  const auto pathBy = [&](const std::string& router) {
    Navigator navigator = navigatorOf(router, healthy);
    return walkPath(navigator, NodeId(0), NodeId(13));
  };
  EXPECT_EQ(pathBy("xyz:0-1-2-3"), pathBy("xyz"));
  EXPECT_EQ(pathBy("xyz:3-2-0"), (Path{0, 9, 12, 13}));
  EXPECT_EQ(pathBy("xyz:3"), (Path{0, 9, 10, 13}));
  EXPECT_EQ(pathBy("ZYX"), (Path{0, 3, 4, 13}));
  EXPECT_THAT(refusalOf([&] { pathBy("xyz:4-0"); }), HasSubstr("the last is axis 3"));
  EXPECT_THAT(refusalOf([&] { pathBy("xyz:1-1"); }), HasSubstr("axis 1 twice"));
  EXPECT_THAT(refusalOf([&] { pathBy("xyz:"); }), HasSubstr("as in xyz:2-0-1"));
  EXPECT_THAT(refusalOf([&] { pathBy("xxz"); }), HasSubstr("unknown router"));
}

TEST(AxisOrders, AreRotatedOverPackets) {
  const Network network = networkOf("torus:4x4x4");
  const FaultSet faults = faultsOf(network, "1");
  Navigator rotated = navigatorOf("rotated", faults);
  EXPECT_EQ(pathsOf(rotated, NodeId(0), NodeId(21)),
            (std::vector<Path>{{}, {0, 4, 20, 21}, {0, 16, 17, 21}}));
}

TEST(SpreadingRouters, NeedFewClassesOnHealthyGrids) {
  const std::vector<std::tuple<std::string, std::string, int>> needs{
      {"torus:6x5", "yx", 2},          {"mesh:4x3x2", "zxy", 1},
      {"torus:6x5", "rotated", 4},     {"mesh:3x3x3", "rotated", 3},
      {"torus:7", "multipath", 2},     {"torus:5x4x3", "multipath", 4},
      {"hypercube:4", "multipath", 2}, {"fattree:3,3", "multipath", 1},
      {"mikant:3,3", "multipath", 2}};
  for (const auto& [spec, router, classes] : needs) {
    const Network network = networkOf(spec);
    const FaultSet healthy(network);
    Navigator navigator = navigatorOf(router, healthy);
    EXPECT_EQ(navigator.traits().classes, classes) << spec << ' ' << router;
    EXPECT_EQ(classesNeededBy(navigator), classes) << spec << ' ' << router;
  }
}

TEST(SpreadingRouters, CannotDeadlockWithTheClassesThatTheyDeclare) {
  const RouterRegistry routers = builtInRouters();
  checkProperty(100, [&] {
    const Network network = anyNetwork();
    const FaultSet faults = anyFaults(network);
    for (const char* name : {"yx", "rotated", "multipath"}) {
      if (routers.find(name).fits(network.topology())) {
        Navigator navigator = routers.find(name).navigator(faults);
        RC_ASSERT(classesNeededBy(navigator).has_value());
      }
    }
  });
}

TEST(Multipath, DeliversEveryPacketThatHasAPath) {
  checkProperty(60, [] {
    const Network network = anyNetwork();
    const FaultSet faults = anyFaults(network);
    const Reachability reachability(faults);
    Navigator multipath = navigatorOf("multipath", faults);
    forEachPair(network, [&](NodeId source, NodeId destination) {
      const std::vector<Path> paths = pathsOf(multipath, source, destination);
      RC_ASSERT(std::set(paths.begin(), paths.end()).size() == paths.size());
      RC_ASSERT((std::ranges::count(paths, Path{}) == 0) ==
                reachability.connected(network.switchOf(source), network.switchOf(destination)));
    });
  });
}

TEST(Multipath, SurvivesAnyThreeDeadSwitchesOnATorusOfTwoAxes) {
  const Network network = networkOf("torus:3x4");
  for (std::uint32_t dead = 0; dead < 1U << network.switchCount(); ++dead) {
    if (std::popcount(dead) != 3) {
      continue;
    }
    FaultSet faults(network);
    for (const SwitchId id : network.switches()) {
      if ((dead >> id.value & 1) != 0) {
        faults.killSwitch(id);
      }
    }
    Navigator multipath = navigatorOf("multipath", faults);
    forEachPair(network, [&](NodeId source, NodeId destination) {
      if (!faults.nodeCutOff(source) && !faults.nodeCutOff(destination)) {
        ASSERT_EQ(std::ranges::count(pathsOf(multipath, source, destination), Path{}), 0);
      }
    });
  }
}

TEST(Multipath, LeadsAPacketRoundAFaultThatCameAfterItsStart) {
  const Network ring = networkOf("torus:8");
  FaultSet faults(ring);
  faults.expectChanges();
  Navigator multipath = navigatorOf("multipath", faults);
  const RouterRegistry routers = builtInRouters();
  Path path;
  RouteState packet;
  EXPECT_TRUE(
      multipath.walk(packet, NodeId(0), NodeId(3), [&](const SwitchView& here, const Step& step) {
        if (path.empty()) {
          faults.killSwitch(SwitchId(2));
          multipath.replaceRouter(routers.find("multipath").make(faults));
        }
        path.push_back(here.neighbour(step.port).value);
      }));
  EXPECT_EQ(path, (Path{1, 0, 7, 6, 5, 4, 3}));
}

}  // namespace
}  // namespace fabricsim
