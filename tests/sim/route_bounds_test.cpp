#include "fabricsim/sim/load/route_bounds.hpp"

#include <gtest/gtest.h>

#include "fabricsim/sim/traffic/random_patterns.hpp"
#include "tests/support/networks.hpp"

namespace fabricsim {
namespace {

constexpr double unlimited = 1e18;

RouteBounds uniformBounds(const std::string& spec, double hopBudget,
                          const std::string& deadSwitches = "") {
  const Network network = networkOf(spec);
  const FaultSet faults = faultsOf(network, deadSwitches);
  Navigator navigator = navigatorOf("all-port", faults);
  return boundsOf(navigator, {}, *uniformTraffic(faults), RandomStream(1), hopBudget);
}

TEST(RouteBounds, HaveTheKnownValues) {
  for (const auto& [spec, bound] :
       std::vector<std::pair<std::string, double>>{{"mesh:8x8", 0.4922},
                                                   {"mesh:8x8x4", 0.4980},
                                                   {"torus:8x8", 0.9844},
                                                   {"torus:8x8x4", 0.9961},
                                                   {"mikant:3,3", 0.8413},
                                                   {"mikant:4,3", 0.7937},
                                                   {"mikant:4,4", 0.7984},
                                                   {"hypercube:6", 1}}) {
    EXPECT_NEAR(uniformBounds(spec, 1e7).throughput.value(), bound, 6e-5) << spec;
  }
}

TEST(RouteBounds, BySymmetryEqualThoseOfAllPairs) {
  std::vector<std::string> specs = smallSpecs();
  specs.insert(specs.end(), {"torus:10x3", "torus:12x2", "torus:11x3", "mikant:3,4"});
  std::erase_if(specs, [](const std::string& spec) {
    return !networkOf(spec).topology().uniformSample(unlimited);
  });
  int compared = 0;
  for (const std::string& spec : specs) {
    const RouteBounds exact = uniformBounds(spec, unlimited);
    const RouteBounds symmetric = uniformBounds(spec, 600);
    ASSERT_EQ(exact.method, BoundMethod::Exact);
    ASSERT_NE(symmetric.method, BoundMethod::Sampled);
    compared += symmetric.method == BoundMethod::Symmetry ? 1 : 0;
    EXPECT_NEAR(symmetric.throughput.value(), exact.throughput.value(), 1e-9) << spec;
    EXPECT_NEAR(symmetric.zeroLoadLatency.value(), exact.zeroLoadLatency.value(), 1e-9) << spec;
  }
  EXPECT_GT(compared, 50);
}

TEST(RouteBounds, BySamplingComeCloseAndSaySo) {
  const RouteBounds exact = uniformBounds("torus:16x16", unlimited, "3,77,130");
  const RouteBounds sampled = uniformBounds("torus:16x16", 4e5, "3,77,130");
  EXPECT_EQ(sampled.method, BoundMethod::Sampled);
  EXPECT_NEAR(sampled.throughput.value() / exact.throughput.value(), 1, 0.15);
  EXPECT_NEAR(sampled.zeroLoadLatency.value(), exact.zeroLoadLatency.value(), 0.3);
}

TEST(RouteBounds, CountTheLinkIntoAHotspot) {
  const Network network = networkOf("hypercube:4");
  const FaultSet healthy(network);
  Navigator xyz = navigatorOf("xyz", healthy);
  const RouteBounds bounds =
      boundsOf(xyz, {}, *hotspotTraffic(healthy, {NodeId(3)}, 0.5), RandomStream(1), unlimited);
  EXPECT_NEAR(bounds.throughput.value(), 1 / (15 * 0.5 + 0.5), 1e-12);
}

}  // namespace
}  // namespace fabricsim
