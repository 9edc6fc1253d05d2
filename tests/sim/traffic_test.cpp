#include <map>
#include <set>

#include <gmock/gmock.h>

#include "fabricsim/sim/traffic/injection.hpp"
#include "fabricsim/sim/traffic/traffic_registry.hpp"
#include "tests/support/networks.hpp"

namespace fabricsim {
namespace {

using testing::ElementsAre;

/// -1 for a node that does not send.
std::vector<int> partnersOf(const std::string& pattern, const std::string& spec,
                            const std::string& deadSwitches = "") {
  const Network network = networkOf(spec);
  const FaultSet faults = faultsOf(network, deadSwitches);
  RandomStream random(1);
  const TrafficEntry entry = builtInTraffic().find(pattern);
  const auto traffic = entry.make(faults, entry.options, random);
  std::vector<int> partners;
  for (const NodeId node : network.nodes()) {
    partners.push_back(traffic->sends(node) ? static_cast<int>(traffic->draw(node, random).value)
                                            : -1);
  }
  return partners;
}

TEST(Traffic, PairsNodesAsThePatternsAreDefined) {
  EXPECT_THAT(partnersOf("transpose", "mesh:3x3"), ElementsAre(-1, 3, 6, 1, -1, 7, 2, 5, -1));
  EXPECT_THAT(partnersOf("bit-complement", "mesh:8"), ElementsAre(7, 6, 5, 4, 3, 2, 1, 0));
  EXPECT_THAT(partnersOf("bit-reversal", "mesh:8"), ElementsAre(-1, 4, -1, 6, 1, -1, 3, -1));
  EXPECT_THAT(partnersOf("shuffle", "mesh:8"), ElementsAre(-1, 2, 4, 6, 1, 3, 5, -1));
  EXPECT_THAT(partnersOf("tornado", "torus:5"), ElementsAre(2, 3, 4, 0, 1));
  EXPECT_THAT(partnersOf("tornado", "mikant:2,2"), ElementsAre(3, 4, 5, 6, 7, 0, 1, 2));
  EXPECT_THAT(partnersOf("neighbour", "torus:3x2"), ElementsAre(4, 5, 3, 1, 2, 0));
  EXPECT_THAT(partnersOf("neighbour", "torus:4", "2"), ElementsAre(1, -1, -1, 0));
}

TEST(Traffic, PermutesOnlyTheLiveNodes) {
  const std::vector<int> partners = partnersOf("random-permutation", "mesh:6", "1");
  EXPECT_EQ(partners[1], -1);
  EXPECT_EQ(std::set(partners.begin(), partners.end()), (std::set{-1, 0, 2, 3, 4, 5}));
}

TEST(Traffic, DrawsByTheFlowsThatItStates) {
  const Network network = networkOf("mesh:4x4");
  const FaultSet faults = faultsOf(network, "3,9");
  const TrafficRegistry patterns = builtInTraffic();
  OptionsOfEntries own(patterns);
  OptionSet options;
  own.declare(options);
  options.find("hotspots")->assign({"5,9,10"});
  options.find("hotspot-share")->assign({"0.4"});
  RandomStream random(1);
  for (const TrafficEntry& pattern : patterns.entries()) {
    if (pattern.name == "group-shift") {
      continue;
    }
    const auto traffic = pattern.make(faults, own.of(pattern.name), random);
    for (const NodeId source : sendersOf(*traffic, network)) {
      std::map<NodeId, double> excess;
      for (const Flow& flow : traffic->flowsFrom(source)) {
        excess[flow.destination] -= flow.share;
      }
      for (int draw = 0; draw < 4000; ++draw) {
        excess[traffic->draw(source, random)] += 1.0 / 4000;
      }
      for (const auto& [destination, share] : excess) {
        ASSERT_NEAR(share, 0, 0.035) << pattern.name;
        ASSERT_FALSE((destination == source && pattern.name != "booksim") ||
                     faults.nodeCutOff(destination) || faults.nodeCutOff(source));
      }
    }
  }
}

struct Moments {
  double mean;
  double variance;
};

/// Of the packets that a node creates in its first `cycles`.
Moments creations(const InjectionSettings& settings, double rate, Cycle cycles) {
  const Injection injection(settings, rate, cycles);
  constexpr int nodes = 20'000;
  double sum = 0;
  double squares = 0;
  for (int node = 0; node < nodes; ++node) {
    Injection::Clock clock = injection.start(RandomStream(node));
    double count = 0;
    while (injection.nextCreation(clock) != never) {
      ++count;
    }
    sum += count;
    squares += count * count;
  }
  return {sum / nodes, squares / nodes - sum * sum / nodes / nodes};
}

TEST(Injection, IsBinomialWithoutBursts) {
  const Moments moments = creations({}, 0.25, 40);
  EXPECT_NEAR(moments.mean, 10, 0.07);
  EXPECT_NEAR(moments.variance, 7.5, 0.25);
  EXPECT_EQ(creations({}, 1, 40).mean, 40);
  EXPECT_EQ(creations({}, 0, 40).mean, 0);
  EXPECT_EQ(creations({}, 1e-300, 40).mean, 0);
}

TEST(Injection, KeepsItsMeanFromTheStartAndVariesMoreInBursts) {
  const InjectionSettings bursty{InjectionKind::Bursty, 20, 0.25};
  EXPECT_NEAR(creations(bursty, 0.1, 5).mean, 0.5, 0.025);
  const Moments moments = creations(bursty, 0.1, 400);
  EXPECT_NEAR(moments.mean, 40, 0.5);
  EXPECT_GT(moments.variance, 5 * 36);
}

}  // namespace
}  // namespace fabricsim
