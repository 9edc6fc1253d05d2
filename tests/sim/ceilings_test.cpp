#include <numeric>

#include <gtest/gtest.h>

#include "fabricsim/routing/analysis/ideal_throughput.hpp"
#include "fabricsim/routing/analysis/worst_case.hpp"
#include "fabricsim/routing/router_registry.hpp"
#include "fabricsim/sim/load/route_bounds.hpp"
#include "fabricsim/sim/traffic/fixed_patterns.hpp"
#include "fabricsim/sim/traffic/random_patterns.hpp"
#include "tests/support/properties.hpp"

namespace fabricsim {
namespace {

std::optional<IdealThroughput> idealUnder(const Traffic& traffic, const FaultSet& faults) {
  Demands demands(faults);
  for (const NodeId source : sendersOf(traffic, faults.network())) {
    for (const Flow& flow : traffic.flowsFrom(source)) {
      demands.add(source, flow.destination, flow.share);
    }
  }
  return demands.ideal(std::nullopt);
}

std::unique_ptr<Traffic> anyTraffic(const FaultSet& faults) {
  return anyInteger(0, 1) == 0
             ? uniformTraffic(faults)
             : pairedTraffic(faults, randomPairing(faults, RandomStream(anyInteger(0, 1000))));
}

/// What the lengths prove, with distances by Floyd and Warshall.
double loadProvedBy(const IdealThroughput& ideal, const Traffic& traffic, const FaultSet& faults) {
  const Network& network = faults.network();
  constexpr double far = std::numeric_limits<double>::infinity();
  IdVector<SwitchId, IdVector<SwitchId, double>> distances(
      network.switchCount(), IdVector<SwitchId, double>(network.switchCount(), far));
  for (const PortId port : network.ports()) {
    distances[network.owner(port)][network.owner(port)] = 0;
    if (faults.open(port) && !faults.switchDead(network.owner(port))) {
      double& direct = distances[network.owner(port)][network.neighbour(port)];
      direct = std::min(direct, ideal.lengths[port]);
    }
  }
  for (const SwitchId via : network.switches()) {
    for (auto& row : distances) {
      for (const SwitchId to : network.switches()) {
        row[to] = std::min(row[to], row[via] + distances[via][to]);
      }
    }
  }
  double work = 0;
  for (const NodeId source : sendersOf(traffic, network)) {
    for (const auto& [destination, share] : traffic.flowsFrom(source)) {
      const double distance = distances[network.switchOf(source)][network.switchOf(destination)];
      work +=
          share * (ideal.lengths[network.channelFrom(source)] +
                   (distance == far ? 0 : distance + ideal.lengths[network.portOf(destination)]));
    }
  }
  return std::accumulate(ideal.lengths.begin(), ideal.lengths.end(), 0.0) / work;
}

TEST(IdealThroughput, ComesWithAFlowThatFitsAndLengthsThatProveItsCeiling) {
  checkProperty(60, [] {
    const Network network = anyNetwork();
    const FaultSet faults = anyFaults(network);
    const std::unique_ptr<Traffic> traffic = anyTraffic(faults);
    const std::optional<IdealThroughput> ideal = idealUnder(*traffic, faults);
    if (!ideal) {
      return;
    }
    RC_ASSERT(ideal->low <= ideal->high && ideal->high <= 1.02 * ideal->low);
    RC_ASSERT(loadProvedBy(*ideal, *traffic, faults) <= ideal->high * (1 + 1e-6));
    RC_ASSERT(std::ranges::max(ideal->flits) * ideal->low <= 1 + 1e-6);
    RC_ASSERT(ideal->high <= 1 + 1e-9);
    // What enters a switch leaves it, if it can get anywhere.
    const Reachability reachability(faults);
    IdVector<SwitchId, double> kept(network.switchCount());
    for (const PortId port : network.ports()) {
      kept[network.owner(port)] -= ideal->flits[port];
      if (network.neighbour(port).valid()) {
        kept[network.neighbour(port)] += ideal->flits[port];
      }
    }
    for (const NodeId node : sendersOf(*traffic, network)) {
      for (const auto& [destination, share] : traffic->flowsFrom(node)) {
        kept[network.switchOf(node)] +=
            reachability.connected(network.switchOf(node), network.switchOf(destination)) ? share
                                                                                          : 0;
      }
    }
    RC_ASSERT(std::ranges::all_of(kept, [](double flits) { return std::abs(flits) < 1e-4; }));
  });
}

TEST(IdealThroughput, IsPassedByNoRouterThatDeliversWhatItCan) {
  checkProperty(60, [] {
    const Network network = anyNetwork();
    const FaultSet faults = anyFaults(network);
    const std::unique_ptr<Traffic> traffic = anyTraffic(faults);
    const std::optional<IdealThroughput> ideal = idealUnder(*traffic, faults);
    for (const char* router : {"optimal", "updown", "spray", "ecmp", "balanced", "usual"}) {
      Navigator navigator = navigatorOf(router, faults);
      const RouteBounds bounds = boundsOf(navigator, {}, *traffic, RandomStream(1), 1e18);
      RC_ASSERT(!ideal || bounds.throughput.value() <= ideal->high * (1 + 1e-9));
    }
  });
}

TEST(WorstCase, EqualsTheWorstOfAllPermutations) {
  for (const auto& [spec, router] :
       std::vector<std::pair<std::string, std::string>>{{"mesh:3x2", "xyz"},
                                                        {"mesh:3x2", "o1turn"},
                                                        {"mesh:3x2", "romm"},
                                                        {"torus:6", "spray"},
                                                        {"torus:5", "valiant"},
                                                        {"leafspine:2,2,3", "ecmp"},
                                                        {"mesh:3,2", "balanced"}}) {
    const Network network = networkOf(spec);
    const FaultSet healthy(network);
    Navigator navigator = navigatorOf(router, healthy);
    const auto boundUnder = [&](const std::vector<std::uint32_t>& partners) {
      const auto traffic = pairedTraffic(healthy, [&](std::uint32_t id) { return partners[id]; });
      return boundsOf(navigator, {}, *traffic, RandomStream(1), 1e18).throughput.value_or(1);
    };
    std::vector<std::uint32_t> partners(network.nodeCount());
    std::iota(partners.begin(), partners.end(), 0);
    const std::vector<std::uint32_t> found = worstPermutation(navigator);
    EXPECT_TRUE(std::ranges::is_permutation(found, partners));
    double least = 1;
    while (std::ranges::next_permutation(partners).found) {
      least = std::min(least, boundUnder(partners));
    }
    EXPECT_NEAR(boundUnder(found), least, 1e-9) << spec << ' ' << router;
  }
}

}  // namespace
}  // namespace fabricsim
