#include "fabricsim/faults/single_failures.hpp"

#include "fabricsim/topologies/graph/graph.hpp"
#include "tests/support/properties.hpp"

namespace fabricsim {
namespace {

using Distances = std::vector<std::vector<int>>;

Distances distancesIn(const FaultSet& faults) {
  Distances hops;
  for (const SwitchId id : faults.network().switches()) {
    hops.push_back(breadthFirstHops(faults, id));
  }
  return hops;
}

FailureImpact byBruteForce(const Distances& before, const FaultSet& faults) {
  const Network& network = faults.network();
  const Distances after = distancesIn(faults);
  FailureImpact impact;
  forEachPair(network, [&](NodeId source, NodeId destination) {
    const std::uint32_t from = network.switchOf(source).value;
    const std::uint32_t to = network.switchOf(destination).value;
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
  const Distances before = distancesIn(faults);
  RC_ASSERT(textOf(impacts.none) == textOf(byBruteForce(before, faults)));
  for (const SwitchId id : network.switches()) {
    FaultSet more = faults;
    more.killSwitch(id);
    RC_ASSERT(textOf(impacts.switches[id]) == textOf(byBruteForce(before, more)));
  }
  for (std::size_t link = 0; link < impacts.links.size(); ++link) {
    FaultSet more = faults;
    more.killLink(network.switchLinks()[link]);
    RC_ASSERT(textOf(impacts.links[link]) == textOf(byBruteForce(before, more)));
  }
}

/// With bridges, parallel links, several parts, and any number of nodes on a switch.
Network anySparseGraph() {
  const int switches = anyInteger(2, 14);
  GraphPlan plan;
  for (int id = 0; id < switches; ++id) {
    plan.switches.push_back({std::to_string(id)});
  }
  for (int nodes = anyInteger(2, 20); nodes > 0; --nodes) {
    plan.nodes.push_back({std::to_string(nodes), SwitchId(anyInteger(0, switches - 1))});
  }
  for (int links = anyInteger(0, 2 * switches); links > 0; --links) {
    const int from = anyInteger(0, switches - 1);
    plan.links.push_back(
        {SwitchId(from), SwitchId((from + anyInteger(1, switches - 1)) % switches)});
  }
  return Network(std::make_shared<Graph>(plan));
}

TEST(SingleFailures, AgreeWithBruteForceOnBuiltInNetworks) {
  checkProperty(30, [] {
    const Network network = anyNetwork();
    RC_PRE(network.switchCount() <= 36U);
    assertSameAsBruteForce(anyFaults(network));
  });
}

TEST(SingleFailures, AgreeWithBruteForceOnAnyGraph) {
  checkProperty(300, [] {
    const Network network = anySparseGraph();
    assertSameAsBruteForce(anyFaults(network));
  });
}

}  // namespace
}  // namespace fabricsim
