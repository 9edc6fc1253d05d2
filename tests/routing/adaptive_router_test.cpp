#include <gmock/gmock.h>

#include "fabricsim/routing/analysis/dependency_graph.hpp"
#include "fabricsim/sim/load/load_run.hpp"
#include "fabricsim/sim/traffic/random_patterns.hpp"
#include "tests/support/in_child.hpp"
#include "tests/support/program.hpp"
#include "tests/support/properties.hpp"
#include "tests/support/refusal.hpp"

namespace fabricsim {
namespace {

using testing::HasSubstr;

TEST(AdaptiveRouter, StaysMinimalAndLiveWithTheClassesCalledEnough) {
  inChild([] {
    checkProperty(60, [] {
      const Network network = anyNetwork();
      const FaultSet faults = anyFaults(network);
      Navigator navigator = navigatorOf("adaptive", faults);
      const int needed = DependencyGraph(dependenciesOf(navigator)).classesNeeded().value();
      RC_ASSERT(needed <= navigator.traits().classes);

      const FabricConfig config{.vcs = needed, .bufferFlits = 2, .packetFlits = 2};
      const LoadPlan plan{
          .cycles = 1000, .crossingTime = 50, .bottleneckUse = 2, .logsPackets = true};
      const auto traffic = uniformTraffic(faults);
      const auto workload =
          syntheticWorkload(network, *traffic, {{}, 0.5, plan.horizon()}, 2, RandomStream(1));
      const LoadResult result = runLoad(navigator, config, *workload, plan);
      RC_ASSERT(result.totals.status != LoadStatus::Deadlock);
      RC_ASSERT((faults.any() || result.totals.dropped == 0));
      RC_ASSERT(std::ranges::all_of(result.packets, [&](const PacketRecord& packet) {
        return packet.finishedAt == never || packet.outcome != Outcome::Delivered ||
               packet.hops ==
                   network.topology().hopsBetween(network.switchOf(packet.order.source),
                                                  network.switchOf(packet.order.destination));
      }));
    });
  });
}

TEST(AdaptiveRouter, NeedsItsEscapeChannel) {
  const Result alone = resultsOf("deadlock mesh:4x4 --router adaptive --vcs 1").at(0);
  EXPECT_EQ(alone.text("deadlock_free"), "false");
  EXPECT_EQ(alone["classes_needed"], 2);
  EXPECT_EQ(resultsOf("deadlock torus:8x8 --router adaptive").at(0)["classes_needed"], 3);
  EXPECT_EQ(resultsOf("latency mesh:8x8 --routers adaptive --vcs 1 --buffer-flits 4 --loads 1")
                .at(0)
                .text("status"),
            "deadlock");
}

TEST(AdaptiveRouter, CarriesMoreTransposeTrafficThanXyzEverCould) {
  const Results rows = resultsOf(
      "latency mesh:8x8 --routers xyz,adaptive --traffic transpose --loads 0.25 --cycles 3000");
  EXPECT_NEAR(rows.at(0)["throughput_bound"], 1.0 / 7, 1e-6);
  EXPECT_EQ(rows.at(1).text("status"), "stable");
  EXPECT_NEAR(rows[1]["accepted"], 0.25, 0.01);
}

class FixedPortRouter final : public Router {
 public:
  explicit FixedPortRouter(Port port) : port_(port) {}

  RouterTraits traits() const override { return {.mayRevisit = false}; }
  void route(const SwitchView& /*here*/, RouteState& /*packet*/, Steps& steps) const override {
    steps.push_back({port_});
  }

 private:
  Port port_;
};

TEST(Navigator, ReportsAMistakeWithThePacketsPath) {
  const auto complaint = [](const std::string& spec, Port port, const std::string& dead = "") {
    const Network network = networkOf(spec);
    const FaultSet faults = faultsOf(network, dead);
    Navigator navigator("fixed", std::make_unique<FixedPortRouter>(port), faults);
    return refusalOf<std::runtime_error>([&] { walkPath(navigator, NodeId(0), NodeId(5)); });
  };
  EXPECT_EQ(complaint("mesh:4x4", 0, "3"),
            "router 'fixed' at switch 2 chose port 0, whose neighbour is dead; the packet from "
            "node 0 to node 5 took the path 0 1 2");
  EXPECT_THAT(complaint("mesh:4x4", 0), HasSubstr("leads to no switch"));
  EXPECT_THAT(complaint("mesh:4x4", 9), HasSubstr("port 9, which does not exist"));
  EXPECT_THAT(complaint("torus:4x4", 0),
              testing::ContainsRegex("'fixed' circles: .* path 0 1 2 3 0 1 2 3 0"));
}

}  // namespace
}  // namespace fabricsim
