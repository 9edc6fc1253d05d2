#include "fabricsim/faults/single_failures.hpp"

#include "tests/support/properties.hpp"

namespace fabricsim {
namespace {

using Distances = std::vector<std::vector<int>>;

FailureImpact byBruteForce(const Distances& before, const FaultSet& faults) {
  const Network& network = faults.network();
  const Distances after = hopsBetweenNodes(faults);
  FailureImpact impact;
  forEachPair(network, [&](NodeId source, NodeId destination) {
    const std::uint32_t from = source.value;
    const std::uint32_t to = destination.value;
    if (before[from][to] < 0) {
      return;
    }
    if (faults.nodeCutOff(source) || faults.nodeCutOff(destination)) {
      ++impact.lostEndpoint;
    } else if (after[from][to] < 0) {
      ++impact.lostPartition;
    } else {
      ++impact.connected;
      impact.lengthened += after[from][to] > before[from][to] ? 1 : 0;
      impact.hopsBefore += before[from][to];
      impact.hopsAdded += after[from][to] - before[from][to];
      impact.diameter = std::max(impact.diameter, after[from][to]);
    }
  });
  return impact;
}

std::string textOf(const FailureImpact& impact) {
  return fmt::format("lost {}+{} connected {} lengthened {} hops {}+{} diameter {}",
                     impact.lostEndpoint, impact.lostPartition, impact.connected, impact.lengthened,
                     impact.hopsBefore, impact.hopsAdded, impact.diameter);
}

void assertSameAsBruteForce(const FaultSet& faults) {
  const Network& network = faults.network();
  SingleFailures search(faults);
  FailureImpacts impacts(network);
  for (const SwitchId source : search.sources()) {
    search.addPairsFrom(source, impacts);
  }
  const Distances before = hopsBetweenNodes(faults);
  RC_ASSERT(textOf(impacts.none) == textOf(byBruteForce(before, faults)));
  for (const SwitchId id : network.switches()) {
    FaultSet more = faults;
    more.killSwitch(id);
    RC_ASSERT(textOf(impacts.switches[id]) == textOf(byBruteForce(before, more)));
  }
  for (std::size_t link = 0; link < network.switchLinks().size(); ++link) {
    FaultSet more = faults;
    more.killLink(network.switchLinks()[link]);
    RC_ASSERT(textOf(impacts.links[link]) == textOf(byBruteForce(before, more)));
  }
  const auto bySwitch = network.joinsHosts() ? impacts.switches : search.impactsOfNodeLinks();
  for (const NodeId rail : network.rails()) {
    FaultSet more = faults;
    more.killLink(network.portOf(rail));
    const FailureImpact& impact = network.joinsHosts()
                                      ? impacts.links[network.switchLinks().size() + rail.value]
                                      : bySwitch[network.switchOf(rail)];
    RC_ASSERT(faults.railCutOff(rail) || textOf(impact) == textOf(byBruteForce(before, more)));
  }
}

TEST(SingleFailures, AgreeWithBruteForceOnBuiltInNetworks) {
  checkProperty(10, [] {
    const Network network = anyNetwork();
    RC_PRE(network.switchCount() <= 36U);
    assertSameAsBruteForce(anyFaults(network));
  });
}

TEST(SingleFailures, AgreeWithBruteForceOnAnyGraph) {
  checkProperty(100, [] {
    const Network network = anySparseGraph(anyInteger(0, 1) * anyInteger(1, 12));
    assertSameAsBruteForce(anyFaultsWithRails(network));
  });
}

}  // namespace
}  // namespace fabricsim
