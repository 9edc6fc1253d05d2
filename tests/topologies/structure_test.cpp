#include <gmock/gmock.h>

#include "fabricsim/topologies/families/topology_registry.hpp"
#include "tests/support/networks.hpp"
#include "tests/support/refusal.hpp"

namespace fabricsim {
namespace {

using testing::HasSubstr;

TEST(Structure, MatchesKnownValues) {
  struct Known {
    std::string spec;
    std::uint32_t nodes;
    std::uint32_t switches;
    std::uint32_t switchLinks;
    std::uint32_t links;
    int diameter;
    double meanHops;
  };
  const std::vector<Known> table{
      {"mesh:8x8x4", 256, 256, 640, 896, 17, 6.52549},
      {"torus:8x8x4", 256, 256, 768, 1024, 10, 5.019608},
      {"hypercube:8", 256, 256, 1024, 1280, 8, 4.015686},
      {"mesh:8x8", 64, 64, 112, 176, 14, 5.333333},
      {"torus:8x8", 64, 64, 128, 192, 8, 4.063492},
      {"torus:5x7", 35, 35, 70, 105, 5, 3.0},
      {"torus:3x2x2", 12, 12, 24, 36, 3, 1.818182},
      {"torus:4x1", 4, 4, 4, 8, 2, 1.333333},
      {"torus:2x2x2", 8, 8, 12, 20, 3, 1.714286},
      {"mikant:2,2", 8, 4, 4, 12, 2, 1.142857},
      {"mikant:3,3", 54, 36, 81, 135, 4, 3.113208},
      {"clos:3,3", 54, 45, 108, 162, 4, 3.622642},
      {"fattree:3,3", 27, 27, 54, 81, 4, 3.230769},
      {"mikant:4,3", 128, 64, 192, 320, 4, 3.212598},
      {"mikant:4,5", 2048, 2048, 7168, 9216, 8, 7.17147},
      {"clos:4,5", 2048, 2304, 8192, 10240, 8, 7.671715},
      {"fattree:4,5", 1024, 1280, 4096, 5120, 8, 7.343109},
  };
  for (const Known& known : table) {
    SCOPED_TRACE(known.spec);
    const auto topology = parseTopology(known.spec, builtInTopologies());
    EXPECT_EQ(topology->name(), known.spec);
    EXPECT_EQ(topology->size().nodes, known.nodes);
    EXPECT_EQ(topology->size().switches, known.switches);
    EXPECT_EQ(topology->size().switchLinks, known.switchLinks);
    EXPECT_EQ(topology->size().links(), known.links);
    EXPECT_EQ(topology->diameterHops(), known.diameter);
    EXPECT_NEAR(topology->meanHops().value(), known.meanHops, 1e-6);
  }
}

TEST(Structure, ClosedFormsMatchTheWiredNetwork) {
  for (const std::string& spec : smallSpecs()) {
    SCOPED_TRACE(spec);
    const Network network = networkOf(spec);
    const Topology& topology = network.topology();
    EXPECT_EQ(network.switchLinks().size(), topology.size().switchLinks);
    EXPECT_EQ(network.portCount(), topology.size().ports);

    const FaultSet healthy(network);
    std::vector<std::uint64_t> pairs(topology.diameterHops() + 1);
    for (const NodeId to : network.nodes()) {
      const std::vector<int> hops = breadthFirstHops(healthy, network.switchOf(to));
      for (const SwitchId from : network.switches()) {
        ASSERT_EQ(topology.hopsBetween(from, network.switchOf(to)), hops[from.value]);
      }
      for (const NodeId from : network.nodes()) {
        pairs.at(hops[network.switchOf(from).value]) += from == to ? 0 : 1;
      }
    }
    EXPECT_EQ(pairs, topology.pairsByHops());
  }
}

TEST(Structure, SidesOfTwoMakeAHypercube) {
  const Network cube = networkOf("hypercube:3");
  for (const std::string spec : {"torus:2x2x2", "mesh:2x1x2x2"}) {
    const Network network = networkOf(spec);
    ASSERT_EQ(network.portCount(), cube.portCount());
    for (const PortId port : cube.ports()) {
      EXPECT_EQ(network.neighbour(port), cube.neighbour(port));
    }
  }
}

TEST(Structure, NamesNodesByIdOrCoordinates) {
  const Network network = networkOf(" Torus:8X1x4 ");
  const Topology& torus = network.topology();
  EXPECT_EQ(torus.parseNode("25"), NodeId(25));
  EXPECT_EQ(torus.parseNode("[1, 0, 3]"), NodeId(25));
  EXPECT_EQ(torus.label(SwitchId(25)), "[1,0,3]");
  EXPECT_THAT(refusalOf([&] { torus.parseNode("32"); }), HasSubstr("nearest valid value is 31"));
  EXPECT_THAT(refusalOf([&] { torus.parseNode("1,0,4"); }), HasSubstr("axis 2"));
  EXPECT_THAT(refusalOf([&] { torus.parseNode("1,0"); }), HasSubstr("needs 3"));
}

TEST(Structure, RefusesBadSpecsWithTheCause) {
  const std::vector<std::pair<std::string, std::string>> refusals{
      {"mikant:1,0", "mikant:2,2"},
      {"mikant:4", "k,n"},
      {"mikant", "as in mikant:4,5"},
      {"torus:8x", "a number is missing"},
      {"torus:8,8,8", "joined by x"},
      {"mesh:4x0", "the least is 1"},
      {"hypercube:0", "hypercube:1"},
      {"fat-tree:4,3", "did you mean 'fattree'"},
      {"hypercube:9000000000000", "such as hypercube:20"},
      {"torus:4x4,mesh:4x4", "spaces between networks"},
      {"torus:4294967296x4294967296", "limit"},
      {"clos:2,9000000000000", "limit"},
      {"mikant:2,20", "switches, and the limit"},
      {"hypercube:22", "switch ports, and the limit"}};
  for (const auto& refusal : refusals) {
    EXPECT_THAT(refusalOf([&] { networkOf(refusal.first); }), HasSubstr(refusal.second));
  }
}

}  // namespace
}  // namespace fabricsim
