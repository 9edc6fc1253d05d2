#include <algorithm>

#include <gtest/gtest.h>

#include "fabricsim/routing/router_registry.hpp"
#include "tests/support/networks.hpp"

namespace fabricsim {
namespace {

/// Walks every pair under every set of `dead` faults.
ExactPoint bruteForce(const Network& network, const RouterEntry& router, FaultKind kind,
                      std::uint32_t dead) {
  std::vector<int> chosen(partCount(network.topology(), kind));
  std::fill_n(chosen.begin(), dead, 1);
  double packets = 0;
  double delivered = 0;
  double lengthSum = 0;
  do {
    FaultSet faults(network);
    for (std::uint32_t part = 0; part < chosen.size(); ++part) {
      if (chosen[part] == 1 && kind == FaultKind::Switches) {
        faults.killSwitch(SwitchId(part));
      } else if (chosen[part] == 1) {
        faults.killLink(network.switchLinks()[part]);
      }
    }
    Navigator navigator = router.navigator(faults);
    RouteState packet;
    forEachPair(network, [&](NodeId source, NodeId destination) {
      ++packets;
      if (navigator.walk(packet, source, destination, [](const SwitchView&, const Step&) {})) {
        ++delivered;
        lengthSum += packet.hops + 2;
      }
    });
  } while (std::prev_permutation(chosen.begin(), chosen.end()));
  return {delivered / packets, lengthSum / delivered};
}

TEST(ExactCurves, MatchEveryFaultSetOfSmallNetworks) {
  const RouterRegistry routers = builtInRouters();
  int compared = 0;
  for (const std::string spec : {"mikant:3,2", "mikant:2,3", "fattree:2,3", "fattree:4,2",
                                 "clos:3,2", "torus:4x3", "dragonfly:1,2,2"}) {
    const Network network = networkOf(spec);
    for (const RouterEntry& router : routers.entries()) {
      if (!router.fits(network.topology()) || router.pathGroups(network.topology()).empty()) {
        continue;
      }
      for (const auto& [kind, dead] : {std::pair(FaultKind::Switches, 1U),
                                       {FaultKind::Switches, 3U},
                                       {FaultKind::Links, 2U}}) {
        const ExactPoint expected = bruteForce(network, router, kind, dead);
        const ExactPoint exact = exactPoint(router.pathGroups(network.topology()), kind,
                                            partCount(network.topology(), kind), dead);
        EXPECT_NEAR(exact.successRatio, expected.successRatio, 1e-12) << spec << router.name;
        EXPECT_NEAR(exact.pathLength.value(), expected.pathLength.value(), 1e-12);
        ++compared;
      }
    }
  }
  EXPECT_EQ(compared, (5 * 3 + 3 + 1) * 3);
}

}  // namespace
}  // namespace fabricsim
