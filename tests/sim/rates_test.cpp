#include <gmock/gmock.h>

#include "fabricsim/sim/fabric/cut_through/channels.hpp"
#include "fabricsim/sim/fabric/fabric_model.hpp"
#include "fabricsim/sim/load/route_meter.hpp"
#include "tests/support/chain.hpp"
#include "tests/support/properties.hpp"
#include "tests/support/switch_models.hpp"

namespace fabricsim {
namespace {

/// Packets from one end of a chain to the other, all made at cycle 0.
class Stream final : public PacketObserver {
 public:
  Stream(const Network& network, const FabricConfig& config, int packets)
      : healthy_(network),
        navigator_(navigatorOf("optimal", healthy_)),
        fabric_(makeFabric(network, config)) {
    fabric_->attach(navigator_, *this);
    for (int packet = 0; packet < packets; ++packet) {
      fabric_->send({NodeId(0), NodeId(network.nodeCount() - 1), 0, config.packetFlits});
    }
  }

  FabricModel& fabric() { return *fabric_; }

  /// When each packet has arrived, up to the cycle `last`.
  const std::vector<Cycle>& arrivals(Cycle last = never - 1) {
    while (fabric_->nextCycle() <= last) {
      fabric_->advanceTo(fabric_->nextCycle());
    }
    return arrivals_;
  }

 private:
  void packetDelivered(const PacketView& /*packet*/, Cycle now) override {
    arrivals_.push_back(now);
  }

  FaultSet healthy_;
  Navigator navigator_;
  std::unique_ptr<FabricModel> fabric_;
  std::vector<Cycle> arrivals_;
};

LinkTraits linkOfRate(Rate rate) {
  LinkTraits link;
  link.setRate(rate);
  return link;
}

TEST(Rates, OfThreeEighthsCarryExactlyThat) {
  for (const SwitchModel* switching : allSwitchModels()) {
    const Network network = Chain::network({linkOfRate({3, 8})});
    Stream stream(network, {.switching = switching}, 3100);
    // 3,000 packets are 12,000 flits.
    EXPECT_EQ(stream.arrivals().at(3050) - stream.arrivals().at(50), 32'000);
  }
}

TEST(Rates, OfAnyFractionHoldOverALongRun) {
  checkProperty(60, [] {
    const Rate rate = Rate::near(1.0 * anyInteger(1, 12) / anyInteger(4, 12));
    constexpr LinkTraits fast{.width = 4};
    // The link under test is the first node's and the last's, or one between switches.
    const Network network = anyInteger(0, 1) == 0
                                ? Chain::network({fast, linkOfRate(rate), fast}, fast)
                                : Chain::network({fast}, linkOfRate(rate));
    const FabricConfig config{.vcs = 8,
                              .bufferFlits = 64,
                              .packetFlits = anyInteger(6, 9),
                              .switching = *rc::gen::elementOf(allSwitchModels())};
    Stream stream(network, config, 700);
    const double cycles = 400 * config.packetFlits / rate.value();
    // Packets that share a link end out of turn, by up to a packet for each virtual channel.
    const double slack =
        config.switching->spansBuffers ? config.vcs * config.packetFlits / rate.value() : 1;
    RC_ASSERT(std::abs(static_cast<double>(stream.arrivals().at(550) - stream.arrivals().at(150)) -
                       cycles) <= slack);
  });
}

TEST(Rates, GiveALonePacketTheLatencyThatTheBoundsForesee) {
  checkProperty(200, [] {
    std::vector<LinkTraits> links(anyInteger(1, 4));
    links[anyInteger(0, static_cast<int>(links.size()) - 1)].setRate(
        Rate::near(anyInteger(1, 8) / 8.0));
    const Network network = Chain::network(links);
    const FabricConfig config{.bufferFlits = 32,
                              .packetFlits = anyInteger(2, 16),
                              .switchDelay = anyInteger(1, 4),
                              .switching = *rc::gen::elementOf(allSwitchModels())};
    const FaultSet healthy(network);
    Navigator optimal = navigatorOf("optimal", healthy);
    RouteMeter meter(optimal, config);
    meter.add(NodeId(0), NodeId(network.nodeCount() - 1), config.packetFlits, 1);
    RC_ASSERT(static_cast<double>(Stream(network, config, 1).arrivals().at(0)) ==
              *meter.meanLatency());
  });
}

TEST(Rates, ChangeDuringARun) {
  for (const SwitchModel* switching : allSwitchModels()) {
    const Network network = Chain::network({{}});
    Stream stream(network, {.switching = switching}, 2000);
    const auto packetsBetween = [&](Cycle first, Cycle last) {
      const std::size_t before = stream.arrivals(first).size();
      return static_cast<double>(stream.arrivals(last).size() - before);
    };
    EXPECT_NEAR(packetsBetween(200, 1000), 200, 1);
    stream.fabric().slowDown(network.switchLinks().front(), 0.375);
    EXPECT_NEAR(packetsBetween(1200, 4400), 300, 4);
    stream.fabric().slowDown(network.switchLinks().front(), 1);
    EXPECT_NEAR(packetsBetween(4800, 5600), 200, 4);
  }
}

TEST(Rates, ChangeOnlyAfterTheFlitsThatAreUnderWay) {
  const Network network = Chain::network({{.width = 3}});
  const PortId link = network.switchLinks().front();
  Channels channels(network, {});
  // The fourth flit takes a third of cycle 1.
  channels.holdOutput(link, 0, 4);
  EXPECT_EQ(channels.outputFreeAt(link), 1);
  channels.setRate(link, Rate());
  EXPECT_EQ(channels.outputFreeAt(link), 2);
}

}  // namespace
}  // namespace fabricsim
