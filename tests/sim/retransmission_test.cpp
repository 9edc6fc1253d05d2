#include <gmock/gmock.h>

#include "fabricsim/faults/reachability.hpp"
#include "fabricsim/sim/programs/collectives/collective_run.hpp"
#include "fabricsim/sim/programs/messages/machine.hpp"
#include "tests/support/in_child.hpp"
#include "tests/support/properties.hpp"
#include "tests/support/switch_models.hpp"

namespace fabricsim {
namespace {

const RouterEntry& routerCalled(const std::string& name) {
  static const RouterRegistry routers = builtInRouters();
  return routers.find(name);
}

/// Failures and repairs after which the nodes are connected, though they need not be in between.
std::vector<FaultEvent> anySchedule(const Network& network, const JobNodes& nodes) {
  std::vector<FaultEvent> events;
  FaultSet faults(network);
  Cycle cycle = 0;
  for (int count = anyInteger(1, 8); count > 0; --count) {
    const std::vector<PortId>& links = network.switchLinks();
    const Part part =
        links.empty() || anyInteger(0, 2) == 0
            ? Part{FaultKind::Switches, static_cast<std::uint32_t>(anyInteger(
                                            0, static_cast<int>(network.switchCount()) - 1))}
            : Part{FaultKind::Links,
                   links[anyInteger(0, static_cast<int>(links.size()) - 1)].value};
    events.push_back({cycle += anyInteger(0, 40), part.isDeadIn(faults), part});
    events.back().applyTo(faults);
  }
  const auto areConnected = [&] {
    const Reachability reachability(faults);
    return std::ranges::all_of(
        nodes, [&](NodeId node) { return reachability.nodesConnected(node, nodes.front()); });
  };
  for (std::size_t index = 0; !areConnected(); ++index) {
    events.push_back({cycle += anyInteger(0, 300), true, events[index].part});
    events.back().applyTo(faults);
  }
  return events;
}

/// A job on some nodes of any network, in which parts fail and are repaired.
struct TroubledRun {
  TroubledRun()
      : changes(
            FaultSet(network),
            routerCalled(*rc::gen::element<std::string>("optimal", "ecmp", "spray", "balanced")),
            FaultTimeline(anySchedule(network, nodes)), anyInteger(0, 200)),
        interconnect(changes.navigator(), anyConfig(), {&changes}) {}

  static JobNodes anyNodes(const Network& network) {
    JobNodes nodes = liveNodes(FaultSet(network));
    std::ranges::shuffle(nodes, RandomStream(anyInteger(0, 1000)));
    nodes.resize(std::min<std::size_t>(nodes.size(), anyInteger(2, 9)));
    return nodes;
  }

  static MachineConfig anyConfig() {
    return {{.vcs = 16,
             .nodeLinkWidth = anyInteger(1, 3),
             .switching = *rc::gen::elementOf(allSwitchModels())},
            anyInteger(4, 32),
            {.headerBytes = anyInteger(0, 1) * anyInteger(0, 100),
             .overhead = Cycle{anyInteger(0, 1)} * anyInteger(0, 9),
             .retransmits = true,
             .window = anyInteger(1, 20),
             .timeout = anyInteger(2, 400),
             .retries = 20}};
  }

  Network network = anyNetwork();
  JobNodes nodes = anyNodes(network);
  ChangingFaults changes;
  Interconnect interconnect;
};

/// Sends numbered messages at the start, and notes what is handed over.
class Correspondent final : public RunningJob, public TransportUser {
 public:
  Correspondent(Interconnect& interconnect, const JobNodes& nodes) : TransportUser(nodes) {
    interconnect.add(*this);
    const int last = static_cast<int>(nodes.size()) - 1;
    for (int count = anyInteger(1, 40); count > 0; --count) {
      const OutgoingMessage outgoing{anyInteger(0, last), anyInteger(0, last),
                                     static_cast<std::uint64_t>(anyInteger(0, 1500)),
                                     static_cast<std::uint32_t>(ends_.size())};
      ends_.emplace_back(outgoing.from, outgoing.to);
      sent[ends_.back()].push_back(outgoing.handle);
      interconnect.transport().send(*this, outgoing);
    }
  }

  std::map<std::pair<int, int>, std::vector<std::uint32_t>> sent;
  std::map<std::pair<int, int>, std::vector<std::uint32_t>> received;

 private:
  TransportUser& user() override { return *this; }
  bool isOver() const override { return true; }
  Cycle nextWake() const override { return never; }
  void wake(Cycle /*cycle*/) override {}
  std::string waitOf(int /*rank*/, const Topology& /*topology*/) override { return ""; }
  void onArrived(std::uint32_t handle) override { received[ends_[handle]].push_back(handle); }

  std::vector<std::pair<int, int>> ends_;
};

TEST(Retransmission, HandsOverEveryMessageOnceAndInOrder) {
  inChild([] {
    std::uint64_t dropped = 0;
    checkProperty(300, [&] {
      TroubledRun run;
      Correspondent job(run.interconnect, run.nodes);
      run.interconnect.run();
      RC_ASSERT(job.result.problem == std::string());
      RC_ASSERT(job.received == job.sent);
      dropped += job.result.log.total().dropped;
    });
    EXPECT_GT(dropped, 1000);
  });
}

TEST(Retransmission, KeepsCollectivesCorrect) {
  inChild([] {
    std::uint64_t dropped = 0;
    checkProperty(isSanitized ? 90 : 300, [&] {
      TroubledRun run;
      const CollectiveTask task{static_cast<Collective>(anyInteger(0, 7)),
                                static_cast<std::size_t>(anyInteger(0, 900)),
                                0,
                                1,
                                {static_cast<Algorithm>(anyInteger(0, 2)), anyInteger(0, 1) == 1}};
      const CollectiveResult result =
          runCollectives(run.interconnect, std::array{run.nodes}, task).front();
      RC_ASSERT(result.run.problem == std::string());
      RC_ASSERT(result.correct);
      dropped += result.run.log.total().dropped;
    });
    EXPECT_GT(dropped, 100);
  });
}

/// One message from the first node to the last, with one link down from cycle 0. At each of
/// `changesAt` it is repaired, or fails again.
RunResult sendOverDeadLink(const std::string& spec, const std::string& router,
                           MessageConfig messages, std::size_t bytes,
                           const std::vector<Cycle>& changesAt, Cycle noticeDelay = 0,
                           std::size_t link = 0) {
  const Network network = networkOf(spec);
  const Part part{FaultKind::Links, network.switchLinks()[link].value};
  std::vector<FaultEvent> events{{0, false, part}};
  for (const Cycle cycle : changesAt) {
    events.push_back({cycle, events.size() % 2 == 1, part});
  }
  ChangingFaults changes(FaultSet(network), routerCalled(router), FaultTimeline(events),
                         noticeDelay);
  messages.retransmits = true;
  Interconnect interconnect(changes.navigator(), {.messages = messages}, {&changes});
  return runCollectives(interconnect,
                        std::array{JobNodes{NodeId(0), NodeId(network.nodeCount() - 1)}},
                        {Collective::Transfer, bytes, 0, 1})
      .front()
      .run;
}

TEST(Retransmission, DoublesItsTimeOutAndThenGivesUp) {
  inChild([] {
    // Copies leave at cycles 0, 100, 300, 700 and 1500, and one flit takes 10 cycles.
    EXPECT_EQ(sendOverDeadLink("mesh:2", "xyz", {.timeout = 100}, 1, {650}).cycles, 710);
    const RunResult late =
        sendOverDeadLink("mesh:2", "xyz", {.timeout = 100, .retries = 4}, 1, {750});
    EXPECT_EQ(late.cycles, 1510);
    EXPECT_EQ(late.log.total().retransmitted, 4);

    const RunResult lost =
        sendOverDeadLink("mesh:2", "xyz", {.timeout = 100, .retries = 3}, 1, {750});
    EXPECT_EQ(lost.status, RunStatus::Unreachable);
    EXPECT_THAT(lost.problem,
                testing::StartsWith("at cycle 1500 node 0 gave up on node 1 after 3 retries"));
    EXPECT_THAT(lost.problem, testing::EndsWith("; node 1 waits for 1 bytes from node 0"));
  });
}

TEST(Retransmission, WaitsForEightRoundTripsAndWindowsByDefault) {
  inChild([] {
    // A packet takes 13 cycles each way, and a window is 128 packets of 4 flits.
    EXPECT_EQ(sendOverDeadLink("mesh:2", "xyz", {}, 1, {20}).cycles, 8 * (2 * 13 + 128 * 4) + 10);
  });
}

TEST(Retransmission, ReturnsToThePlainTimeOutOnceAPacketGetsThroughAtOnce) {
  inChild([] {
    // The first packet is resent at cycle 100, and the third leaves two round trips later.
    constexpr Cycle third = 100 + 2 * 23;
    EXPECT_EQ(sendOverDeadLink("mesh:2", "xyz", {.window = 1, .timeout = 100}, 192,
                               {50, third, third + 20})
                  .cycles,
              third + 100 + 13);
  });
}

TEST(Retransmission, NeverGivesUpWhileNothingIsLost) {
  inChild([] {
    const RunResult run = sendOverDeadLink("mesh:2", "xyz", {.timeout = 2, .retries = 1}, 64, {0});
    EXPECT_EQ(run.problem, "");
    EXPECT_GT(run.log.total().retransmitted, 1);
  });
}

TEST(Retransmission, SendsOnlyTheMissingPacketsAgain) {
  inChild([] {
    const MessageLog::Counts counts = sendOverDeadLink("mesh:2", "xyz", {}, 6400, {20}).log.total();
    EXPECT_EQ(counts.dropped, 4) << "those that reach the switch at cycles 4, 8, 12 and 16";
    EXPECT_EQ(counts.retransmitted, 4);
    EXPECT_EQ(counts.flits, 400);
  });
}

TEST(Retransmission, KeepsToItsWindow) {
  inChild([] {
    // The link is mended at once. Each packet takes 13 cycles, and its acknowledgement 10.
    EXPECT_EQ(sendOverDeadLink("mesh:2", "xyz", {.window = 1}, 640, {0}).cycles, 9 * 23 + 13);
  });
}

TEST(Retransmission, FindsAnotherPathBeforeTheRoutersKnowOfTheFailure) {
  constexpr Cycle tooLate = 1'000'000'000;
  inChild([] {
    for (const char* router : {"ecmp", "spray", "multipath"}) {
      std::uint64_t dropped = 0;
      for (std::size_t link = 0; link < 4; ++link) {
        const RunResult run =
            sendOverDeadLink("mesh:2x2", router, {}, 640, {tooLate}, tooLate, link);
        EXPECT_EQ(run.problem, "") << router;
        dropped += run.log.total().dropped;
      }
      EXPECT_GT(dropped, 0) << router;
    }
  });
}

}  // namespace
}  // namespace fabricsim
