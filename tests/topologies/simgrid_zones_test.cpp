#include <gtest/gtest.h>
#include <simgrid/s4u.hpp>

#include "tests/support/in_child.hpp"
#include "tests/support/networks.hpp"

// SimGrid's own cluster zones are an independent source of hop counts.

namespace fabricsim {
namespace {

namespace s4u = simgrid::s4u;

/// `makeZone` builds the zone from the callbacks. Its routes have `extraLinks` beyond our hops.
template <typename MakeZone>
void expectSameHops(const std::string& spec, std::size_t extraLinks, MakeZone makeZone) {
  inChild([&] {
    const s4u::Engine engine("zones");
    std::map<unsigned long, s4u::Host*> hosts;
    const s4u::ClusterCallbacks callbacks([&](s4u::NetZone* zone,
                                              const std::vector<unsigned long>& /*place*/,
                                              unsigned long id) {
      hosts[id] = zone->create_host("host" + std::to_string(id), 1.0)->seal();
      return std::pair<simgrid::kernel::routing::NetPoint*, simgrid::kernel::routing::NetPoint*>(
          hosts[id]->get_netpoint(), nullptr);
    });
    makeZone(callbacks)->seal();

    const Network network = networkOf(spec);
    ASSERT_EQ(hosts.size(), network.nodeCount());
    const FaultSet healthy(network);
    Navigator shortest = navigatorOf("shortest", healthy);
    forEachPair(network, [&](NodeId source, NodeId destination) {
      std::vector<s4u::Link*> links;
      hosts[source.value]->route_to(hosts[destination.value], links, nullptr);
      ASSERT_EQ(walkPath(shortest, source, destination).value().size() - 1 + extraLinks,
                links.size())
          << spec << " " << source.value << " to " << destination.value;
    });
  });
}

TEST(SimGridZones, HaveOurTorusHopCounts) {
  for (const std::vector<unsigned long>& sides :
       {std::vector<unsigned long>{5, 4, 3}, {8, 8}, {2, 7}}) {
    std::string spec = "torus:";
    for (const unsigned long side : sides) {
      spec += (spec.back() == ':' ? "" : "x") + std::to_string(side);
    }
    expectSameHops(spec, 0, [&](const s4u::ClusterCallbacks& callbacks) {
      return s4u::create_torus_zone("torus", nullptr, sides, callbacks, 1, 1,
                                    s4u::Link::SharingPolicy::SHARED);
    });
  }
}

TEST(SimGridZones, HaveOurFatTreeHopCounts) {
  expectSameHops("fattree:3,3", 2, [](const s4u::ClusterCallbacks& callbacks) {
    return s4u::create_fatTree_zone("tree", nullptr, {3, {3, 3, 3}, {1, 3, 3}, {1, 1, 1}},
                                    callbacks, 1, 1, s4u::Link::SharingPolicy::SHARED);
  });
  expectSameHops("fattree:2,4", 2, [](const s4u::ClusterCallbacks& callbacks) {
    return s4u::create_fatTree_zone("tree", nullptr, {4, {2, 2, 2, 2}, {1, 2, 2, 2}, {1, 1, 1, 1}},
                                    callbacks, 1, 1, s4u::Link::SharingPolicy::SHARED);
  });
}

}  // namespace
}  // namespace fabricsim
