#include <gmock/gmock.h>

#include "examples/jacobi/jacobi.hpp"
#include "fabricsim/routing/router_registry.hpp"
#include "tests/support/in_child.hpp"
#include "tests/support/machines.hpp"
#include "tests/support/program.hpp"
#include "tests/support/refusal.hpp"

namespace fabricsim {
namespace {

using testing::HasSubstr;

std::int64_t stencilOn(TestMachine machine, const std::optional<Shape>& ordering = {}) {
  std::int64_t checksum = 0;
  machine.config.fabric.vcs = 8;
  const RunResult result = machine.runLattice([&](LatticeNode& node) {
    node.start();
    Jacobi jacobi(node, node.createGeometryFor({{6, 6, 12}, ordering}));
    jacobi.sweep();
    jacobi.sweep();
    checksum = jacobi.checksum();
  });
  EXPECT_EQ(result.problem, "");
  return checksum;
}

TEST(Stencil, GivesOneNodesResultOnAnyMachine) {
  inChild([] {
    const std::int64_t expected = stencilOn(TestMachine("mesh:1"));
    EXPECT_NE(expected, 0);
    for (const char* spec :
         {"torus:3x2", "mesh:6x1x2", "hypercube:4", "torus:3x2x2x2", "mikant:3,2", "fattree:2,3",
          "clos:2,2", "dragonfly:2,2,1", "hyperx:3x2,2"}) {
      const RouterRegistry routers = builtInRouters();
      for (const RouterEntry& router : routers.entries()) {
        if (router.fits(networkOf(spec).topology())) {
          EXPECT_EQ(stencilOn(TestMachine(spec, router.name)), expected)
              << spec << " " << router.name;
        }
      }
    }
    Shape ordering{0, 1, 2};
    do {
      for (const char* spec : {"torus:3x2", "mesh:6x1x2", "mikant:3,2"}) {
        EXPECT_EQ(stencilOn(TestMachine(spec), ordering), expected)
            << spec << " " << shapeText(ordering);
      }
    } while (std::next_permutation(ordering.begin(), ordering.end()));
    EXPECT_EQ(stencilOn(TestMachine("torus:3x3", "optimal", "0-1,4-7")), expected);
  });
}

TEST(Stencil, ExampleRunsAsAProgramOfItsOwn) {
  const auto checksumOn = [](const std::string& spec) {
    const ProgramRun run = runScript(R"("${fabricsim%/*}/examples/jacobi/jacobi" )" + spec);
    EXPECT_EQ(run.status, 0) << run.err;
    return run.out.substr(0, run.out.find('\n'));
  };
  EXPECT_THAT(checksumOn("mesh:1"), HasSubstr("checksum"));
  EXPECT_EQ(checksumOn("mikant:2,3"), checksumOn("mesh:1"));
}

TEST(LatticeNode, DeclaresTheTopologyOrTakesADeclaredOne) {
  inChild([] {
    const Shape lattice{4, 8, 12, 16};
    for (const auto& choice : std::vector<std::pair<Shape, Shape>>{
             {{}, {1, 1, 2, 4}}, {{1, 1, 1, 8}, {1, 1, 1, 8}}, {{1, 2, 2, 2}, {1, 2, 2, 2}}}) {
      TestMachine("hyperx:4,2").runLattice([&](LatticeNode& node) {
        const auto& [declared, expected] = choice;
        node.start();
        EXPECT_EQ(node.machineType(), MachineType::Switch);
        EXPECT_FALSE(node.isTopologyDeclared());
        if (!declared.empty()) {
          node.declareTopology(declared);
        }
        const Geometry geometry = declared.empty() ? node.createGeometry(lattice)
                                                   : node.createGeometry(lattice, {0, 1, 2, 3});
        EXPECT_EQ(geometry.grid(), expected);
        EXPECT_EQ(node.physicalSize(), expected);
        EXPECT_EQ(node.physicalDimension(), expected.size());
        EXPECT_EQ(geometry.volume(), 768);
        EXPECT_EQ(node.sum(geometry.nodeId()), 28);
        EXPECT_TRUE(node.anyOf(geometry.nodeId() == 5));
        EXPECT_FALSE(node.anyOf(false));
        node.shutdown();
      });
    }
  });
}

TEST(LatticeNode, SendsAlongThePhysicalAxisThatTheOrderingNames) {
  inChild([] {
    TestMachine("torus:3x4").runLattice([](LatticeNode& node) {
      node.start();
      const Geometry geometry = node.createGeometry({8, 6}, {1, 0});
      const std::vector<int> own{node.process().rank()};
      std::vector<int> received(1);
      DeclaredMessage send = node.declareSend(geometry, 0, 1, own);
      DeclaredMessage receive = node.declareReceive(geometry, 0, -1, received);
      send.start();
      receive.start();
      send.wait();
      receive.wait();
      EXPECT_EQ(received[0], (own[0] + 12 - 3) % 12);
      EXPECT_EQ(geometry.coordinates(), Shape({own[0] / 3, own[0] % 3}));
    });
  });
}

TEST(LatticeNode, MisuseIsAnErrorAndNoAbort) {
  inChild([] {
    using Program = std::function<void(LatticeNode&)>;
    EXPECT_THAT(
        refusalOf([] { TestMachine("mesh:2").runLattice([](LatticeNode& node) { node.sum(1); }); }),
        HasSubstr("before start()"));
    for (const auto& misuse : std::vector<std::tuple<std::string, Program, std::string>>{
             {"torus:4", [](LatticeNode& node) { node.declareTopology({4}); }, "fixed grid"},
             {"clos:2,2", [](LatticeNode& node) { node.declareTopology({3, 3}); }, "has 9 nodes, and the machine has 8"},
             {"clos:2,2", [](LatticeNode& node) { node.physicalSize(); }, "no physical grid yet"},
             {"clos:2,2", [](LatticeNode& node) { node.createGeometry({4, 4}, {1, 1}); }, "no permutation"},
             {"clos:2,2", [](LatticeNode& node) { node.createGeometry({3, 4}); }, "are 6 and 12"},
             {"torus:4", [](LatticeNode& node) { node.createGeometry({2, 2}); }, "does not divide"},
             {"torus:4", [](LatticeNode& node) { node.declareSend(node.createGeometry({4}), 1, 1, {}); }, "no axis 1"},
             {"torus:4", [](LatticeNode& node) { node.declareSend(node.createGeometry({4}), 0, 2, {}); }, "direction 2"},
             {"torus:4", [](LatticeNode& node) { node.declareSend(node.createGeometry({4}), 0, 1, {}).wait(); }, "before it was started"},
             {"torus:4", [](LatticeNode& node) { node.shutdown(); node.nodeCount(); }, "after shutdown()"}}) {
      EXPECT_THAT(refusalOf([&] {
                    TestMachine(std::get<0>(misuse)).runLattice([&](LatticeNode& node) {
                      node.start();
                      std::get<1>(misuse)(node);
                    });
                  }),
                  HasSubstr(std::get<2>(misuse)));
    }
  });
}

}  // namespace
}  // namespace fabricsim
