#include <numeric>

#include <gmock/gmock.h>

#include "tests/support/in_child.hpp"
#include "tests/support/machines.hpp"
#include "tests/support/refusal.hpp"

namespace fabricsim {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Process, MessageTakesTheLoneLatencyOfAllItsFlits) {
  inChild([] {
    for (const auto& [bytes, flits] : {std::pair(0, 1), {16, 1}, {17, 2}, {1000, 63}}) {
      std::vector<char> data(bytes);
      const RunResult result = TestMachine("mesh:4").run([&](Process& process) {
        process.compute(100);
        if (process.rank() == 0) {
          process.send(3, data);
        } else if (process.rank() == 3) {
          process.receive(0, data);
        }
      });
      EXPECT_EQ(result.cycles, 100 + 5 * 1 + 4 * 3 + flits);
    }
  });
}

TEST(Process, PacketsThatOvertakeEachOtherArePutBackInOrder) {
  inChild([] {
    std::vector<int> sent(500);
    std::iota(sent.begin(), sent.end(), 0);
    // The receive is posted before, while and after the packets arrive.
    for (const Cycle delay : {0, 60, 1000}) {
      std::vector<int> received(sent.size());
      TestMachine("torus:8x3", "multipath").run([&](Process& process) {
        if (process.rank() == 0) {
          process.send(1, sent);
        } else if (process.rank() == 1) {
          process.compute(delay);
          process.receive(0, received);
        }
      });
      EXPECT_EQ(received, sent);
    }
  });
}

TEST(Process, MessagesMatchByTagAndThenInOrder) {
  inChild([] {
    std::vector<int> received(3);
    TestMachine("mesh:2").run([&](Process& process) {
      if (process.rank() == 0) {
        for (const auto& [value, tag] : {std::pair(1, 7), {2, 8}, {3, 7}}) {
          process.send(1, std::vector{value}, tag);
        }
        return;
      }
      Request first = process.startReceive(0, std::span(received).subspan(0, 1), 8);
      Request second = process.startReceive(0, std::span(received).subspan(1, 1), 7);
      process.receive(0, std::span(received).subspan(2, 1), 7);
      process.wait(std::move(first));
      process.wait(std::move(second));
    });
    EXPECT_THAT(received, ElementsAre(2, 1, 3));
  });
}

TEST(Process, RunThatCannotFinishSaysWhoWaitedForWhat) {
  inChild([] {
    const auto passOn = [](int distance, std::size_t bytes) {
      return [=](Process& process) {
        std::vector<char> data(bytes);
        process.send((process.rank() + distance) % process.size(), data);
        process.receive((process.rank() + process.size() - distance) % process.size(), data);
      };
    };
    const RunResult lost = TestMachine("torus:4", "xyz", "1-2").run(passOn(1, 8));
    EXPECT_EQ(lost.status, RunStatus::Lost);
    EXPECT_THAT(lost.problem, HasSubstr("from node 1 to node 2 was lost at switch 1 (router); node "
                                        "2 waits for 8 bytes from node 1"));

    const RunResult stuck = TestMachine("mesh:2").run(
        [](Process& process) { process.receive(1 - process.rank(), {}, 5); });
    EXPECT_EQ(stuck.status, RunStatus::Stuck);
    EXPECT_THAT(stuck.problem, HasSubstr("node 1 waits for 0 bytes from node 0 with tag 5"));

    TestMachine ring("torus:5", "xyz");
    ring.config.fabric = {.vcs = 1, .bufferFlits = 4};
    const RunResult deadlock = ring.run(passOn(2, 64));
    EXPECT_EQ(deadlock.status, RunStatus::Deadlock);
    EXPECT_THAT(deadlock.problem, HasSubstr("0 1 2 3 4"));
  });
}

TEST(Process, MisuseIsAnErrorAndNoAbort) {
  inChild([] {
    const auto refusal = [](const std::function<void(Process&)>& program) {
      return refusalOf([&] { TestMachine("mesh:3").run(program); });
    };
    EXPECT_THAT(refusal([](Process& process) { process.send(3, {}); }),
                HasSubstr("the ranks are 0 to 2"));
    EXPECT_THAT(refusal([](Process& process) { process.compute(-1); }), HasSubstr("-1 cycles"));
    EXPECT_THAT(refusal([](Process& process) { process.wait({}); }), HasSubstr("not under way"));
    EXPECT_THAT(refusal([](Process& process) { (void)process.startSend(0, {}); }),
                HasSubstr("without waiting"));
    EXPECT_THAT(refusal([](Process& process) {
                  std::vector<char> data(process.rank());
                  process.rank() == 1 ? process.send(2, data) : process.receive(1, data);
                }),
                HasSubstr("sends 1 bytes with tag 0, but rank 2 receives 2"));
  });
}

}  // namespace
}  // namespace fabricsim
