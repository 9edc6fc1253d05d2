#include <gtest/gtest.h>
#include <simgrid/s4u.hpp>

#include "tests/support/in_child.hpp"
#include "tests/support/networks.hpp"
#include "tests/support/simgrid_cluster.hpp"

// SimGrid's own cluster zones are an independent source of hop counts.

namespace fabricsim {
namespace {

namespace s4u = simgrid::s4u;

/// `makeZone` builds the zone from the callbacks. Its routes have `extraLinks` beyond our hops.
void expectSameHops(const std::string& spec, std::size_t extraLinks, const std::string& shape) {
  inChild([&] {
    const Network network = networkOf(spec);
    const s4u::Engine engine("zones");
    loadCluster(engine, network.nodeCount(), shape);
    const FaultSet healthy(network);
    Navigator shortest = navigatorOf("shortest", healthy);
    forEachPair(network, [&](NodeId source, NodeId destination) {
      std::vector<s4u::Link*> links;
      clusterHost(source.value)->route_to(clusterHost(destination.value), links, nullptr);
      ASSERT_EQ(walkPath(shortest, source, destination).value().size() - 1 + extraLinks,
                links.size())
          << spec << " " << source.value << " to " << destination.value;
    });
  });
}

TEST(SimGridZones, HaveOurTorusHopCounts) {
  expectSameHops("torus:5x4x3", 0, R"(topology="TORUS" topo_parameters="5,4,3")");
  expectSameHops("torus:8x8", 0, R"(topology="TORUS" topo_parameters="8,8")");
  expectSameHops("torus:2x7", 0, R"(topology="TORUS" topo_parameters="2,7")");
}

TEST(SimGridZones, HaveOurFatTreeHopCounts) {
  expectSameHops("fattree:3,3", 2, R"(topology="FAT_TREE" topo_parameters="3;3,3,3;1,3,3;1,1,1")");
  expectSameHops("fattree:2,4", 2,
                 R"(topology="FAT_TREE" topo_parameters="4;2,2,2,2;1,2,2,2;1,1,1,1")");
}

}  // namespace
}  // namespace fabricsim
