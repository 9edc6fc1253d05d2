#include "fabricsim/runner/workers/worker_pool.hpp"

#include <gmock/gmock.h>
#include <sys/wait.h>

#include "fabricsim/runner/trials/trial_runner.hpp"
#include "fabricsim/runner/workers/resources.hpp"
#include "tests/support/refusal.hpp"

namespace fabricsim {
namespace {

using testing::HasSubstr;

bool hasChildren() { return waitpid(-1, nullptr, WNOHANG) != -1; }

/// Trial 3 does `mishap`, while the other worker is stuck for good in trial 2.
template <typename Error = std::runtime_error>
std::string failureOf(void (*mishap)()) {
  return refusalOf<Error>([&] {
    runInWorkers(
        6, 2,
        [&](std::size_t trial) {
          if (trial == 2) {
            pause();
          } else if (trial == 3) {
            mishap();
          }
          return std::string();
        },
        [](std::size_t /*trial*/, const std::string& /*result*/) {});
  });
}

TEST(WorkerPool, CollectsResultsOfAnySizeInOrder) {
  std::size_t collected = 0;
  const auto resultOf = [](std::size_t trial) {
    return std::vector<std::size_t>(trial % 7 == 0 ? 50'000 : trial, trial);
  };
  TrialStore unsaved;
  TrialRunner("test", 3, unsaved)
      .run({40}, resultOf, [&](std::size_t trial, const std::vector<std::size_t>& values) {
        EXPECT_EQ(trial, collected++);
        EXPECT_EQ(values, resultOf(trial));
      });
  EXPECT_EQ(collected, 40);
  EXPECT_FALSE(hasChildren());
}

TEST(WorkerPool, FailsLoudlyAndStopsTheOthers) {
  EXPECT_EQ(failureOf([] { throw std::logic_error("broken"); }), "broken");
  EXPECT_THAT(failureOf([] { raise(SIGKILL); }), HasSubstr("died of signal 9"));
  EXPECT_THAT(failureOf([] { _exit(3); }), HasSubstr("exit status 3"));
  EXPECT_FALSE(hasChildren());
}

TEST(WorkerPool, NoticesAWorkerThatLeavesQuietly) {
  const auto run = [] {
    runInWorkers(
        2, 1, [](std::size_t /*trial*/) -> std::string { _exit(0); },
        [](std::size_t /*trial*/, const std::string& /*result*/) {});
  };
  EXPECT_THAT(refusalOf<std::runtime_error>(run), HasSubstr("trial 0 unfinished"));
}

TEST(WorkerPool, LeavesNoProcessAfterCtrlC) {
  std::signal(SIGINT, SIG_DFL);  // A shell ignores it for what it starts in the background.
  EXPECT_EQ(failureOf<Interrupted>([] { kill(getppid(), SIGINT); }), "interrupted");
  EXPECT_FALSE(hasChildren());
}

TEST(WorkerPool, RunsOnlyAsManyAsFitInMemory) {
  EXPECT_EQ(jobsThatFit(8, usableMemoryBytes() / 100), 8);
  EXPECT_EQ(jobsThatFit(8, usableMemoryBytes() * 0.3), 2);
  EXPECT_EQ(jobsThatFit(8, usableMemoryBytes() * 0.9), 1);
}

}  // namespace
}  // namespace fabricsim
