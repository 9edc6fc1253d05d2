#include "fabricsim/sim/fabric/changing_faults.hpp"

#include <set>

#include "fabricsim/sim/fabric/cut_through/cut_through_fabric.hpp"
#include "fabricsim/sim/fabric/wormhole/wormhole_fabric.hpp"
#include "tests/support/in_child.hpp"
#include "tests/support/properties.hpp"
#include "tests/support/switch_models.hpp"

namespace fabricsim {
namespace {

class Tally final : public PacketObserver {
 public:
  explicit Tally(const FaultSet& actual) : actual_(actual) {}

  void packetLeftSwitch(const PacketView& packet, Cycle /*now*/) override {
    usedDeadSwitch = usedDeadSwitch || (packet.exit.valid() && actual_.switchDead(packet.at));
    if (packet.exit.valid() && actual_.linkDead(packet.exit)) {
      sentIntoDeadLinks_.insert(packet.order.payload);
    }
  }
  void packetDelivered(const PacketView& packet, Cycle /*now*/) override {
    crossedDeadLink = crossedDeadLink || sentIntoDeadLinks_.contains(packet.order.payload);
    ended.insert(packet.order.payload);
  }
  void packetDropped(const PacketView& packet, Cycle /*now*/) override {
    caught += packet.damage == Damage::InFailedPart ? 1 : 0;
    ended.insert(packet.order.payload);
  }

  std::multiset<std::uint32_t> ended;
  int caught = 0;
  bool usedDeadSwitch = false;
  bool crossedDeadLink = false;

 private:
  const FaultSet& actual_;
  std::set<std::uint32_t> sentIntoDeadLinks_;
};

bool isIdle(const CutThroughFabric& fabric, PortId end, int vc) {
  return fabric.channels().credits(end, vc) == fabric.config().bufferFlits;
}

bool isIdle(const WormholeFabric& fabric, PortId end, int vc) {
  const FlitBuffer& buffer = fabric.buffers()[fabric.buffers().at(end, vc)];
  return buffer.credits == fabric.config().bufferFlits && buffer.flits == 0 &&
         !buffer.feeder.valid() && buffer.stage == FlitBuffer::Stage::Empty;
}

bool holdsAllCredits(const auto& fabric) {
  for (const PortId end : IdRange<PortId>(fabric.network().channelCount())) {
    for (int vc = 0; vc < fabric.config().vcs; ++vc) {
      if (!isIdle(fabric, end, vc)) {
        return false;
      }
    }
  }
  return true;
}

template <typename Fabric>
void checkChangingFaults(FabricConfig (*anyConfig)()) {
  inChild([&] {
    const RouterRegistry routers = builtInRouters();
    int caught = 0;
    checkProperty(300, [&] {
      const Network network = anyNetwork();
      const FaultSet start = anyFaults(network);
      const RouterEntry& router = *rc::gen::elementOf(routers.entries());
      RC_PRE(router.fits(network.topology()));
      RandomStream random(anyInteger(0, 1000));
      FaultTimeline timeline({});
      timeline.addRandom({*rc::gen::element(FaultKind::Switches, FaultKind::Links),
                          static_cast<double>(anyInteger(20, 500)), anyInteger(1, 60)},
                         start, random.branch("failures"));
      ChangingFaults changes(start, routers.find(router.name), timeline,
                             Cycle{anyInteger(0, 1)} * anyInteger(0, 30));
      // A class for every hop leaves no deadlock, whatever the changes do to the routes.
      FabricConfig config = anyConfig();
      config.vcs = 32;
      Fabric fabric(network, config);
      Tally tally(changes.actual());
      fabric.attach(changes.navigator(), tally);
      changes.attach(fabric);

      std::multiset<std::uint32_t> sent;
      for (std::uint32_t index = 0; index < 400; ++index) {
        const std::uint32_t source = random.below(network.nodeCount());
        if (!start.nodeCutOff(NodeId(source))) {
          fabric.send({NodeId(source), NodeId(random.belowExcept(network.nodeCount(), source)),
                       index / 4, 1 + static_cast<int>(random.below(6)), index, index});
          sent.insert(index);
        }
      }
      runOnSimGrid(fabric, never, &changes);
      RC_LOG() << router.name;
      // Worms on old routes and on new ones can close a cycle, which must then be proved.
      const bool mayDeadlock =
          config.switching->spansBuffers &&
          (changes.navigator().traits().reordersClasses || router.name == "updown");
      RC_PRE((!mayDeadlock || fabric.findDeadlock().empty()));
      RC_ASSERT(tally.ended == sent);
      RC_ASSERT(fabric.unfinished() == 0U);
      RC_ASSERT(holdsAllCredits(fabric));
      RC_ASSERT(!tally.usedDeadSwitch);
      RC_ASSERT(!tally.crossedDeadLink);
      caught += tally.caught;
    });
    EXPECT_GT(caught, 1000);
  });
}

TEST(ChangingFaults, LoseNoPacketUnseenAndNoCredit) {
  checkChangingFaults<CutThroughFabric>([] {
    return FabricConfig{
        .bufferFlits = 6, .linkDelay = anyInteger(1, 3), .switchDelay = anyInteger(0, 3)};
  });
}

TEST(ChangingFaults, ClearBothHalvesOfAWormThatIsCut) {
  checkChangingFaults<WormholeFabric>([] {
    return withWormhole({.bufferFlits = anyInteger(1, 8),
                         .linkDelay = anyInteger(1, 3),
                         .switchDelay = anyInteger(1, 4),
                         .nodeLinkWidth = anyInteger(1, 2)},
                        {.switchAllocationDelay = anyInteger(1, 2),
                         .internalSpeedup = *rc::gen::element(1.0, 1.5),
                         .waitsForTailCredit = anyInteger(0, 3) == 0});
  });
}

TEST(FaultTimeline, KeepsPartsDeadForTheShareThatTheMeanTimesGive) {
  const Network network = networkOf("torus:8x8");
  FaultSet faults(network);
  FaultTimeline timeline({});
  timeline.addRandom({FaultKind::Links, 30, 10}, faults, RandomStream(1));
  constexpr int cycles = 20'000;
  double dead = 0;
  double deadCycles = 0;
  double events = 0;
  for (int cycle = 0; cycle < cycles; ++cycle) {
    for (; timeline.next().cycle == cycle; timeline.pop(), ++events) {
      ASSERT_TRUE(timeline.next().applyTo(faults));
      dead += timeline.next().repairs ? -1 : 1;
    }
    deadCycles += dead;
  }
  EXPECT_NEAR(deadCycles / cycles / 128, 10.0 / (30 + 10), 0.005);
  EXPECT_NEAR(events / cycles / 128, 2.0 / (30 + 10), 0.001);
}

TEST(FaultSet, RepairLeavesWhatIsDeadForAnotherReason) {
  const Network network = networkOf("mesh:3x3");
  FaultSet faults = faultsOf(network, "4,5", "1-4");
  faults.repairSwitch(SwitchId(4));
  const FaultSet expected = faultsOf(network, "5", "1-4");
  for (const PortId port : network.ports()) {
    EXPECT_EQ(faults.open(port), expected.open(port)) << port.value;
  }
}

}  // namespace
}  // namespace fabricsim
