#include <gmock/gmock.h>

#include "tests/support/program.hpp"

namespace fabricsim {
namespace {

using testing::HasSubstr;

/// The sanitizers' shadow memory would be measured too, and needs a boundless address space.
class Memory : public testing::Test {
  void SetUp() override {
#ifdef FABRICSIM_SANITIZE
    GTEST_SKIP();
#endif
  }
};

ProgramRun runWithin(int megabytes, const std::string& arguments) {
  return runScript("ulimit -v " + std::to_string(megabytes * 1024) + "; \"$fabricsim\" " +
                   arguments);
}

TEST_F(Memory, AJobThatCannotFitIsRefusedWithTheEstimate) {
  for (const std::string arguments :
       {"latency torus:100x100x100", "sweep mikant:7,7", "route torus:100x100x100 --from 0 --to 1",
        "collective barrier torus:40x40x40", "latency torus:40x40x40 --loads 1"}) {
    const ProgramRun run = runWithin(500, arguments);
    EXPECT_EQ(run.status, 2) << arguments;
    EXPECT_THAT(run.err, HasSubstr("GB of memory, and 0.524 GB may be used")) << arguments;
  }
}

TEST_F(Memory, TheEstimateIsNearWhatARunTakesAndBelow2KbForEachNode) {
  for (const auto& [arguments, nodes] :
       {std::pair<std::string, double>(
            "latency torus:72x72x72 --loads 0.0001 --warmup 500 --cycles 2000", 72 * 72 * 72),
        {"sweep mikant:8,6 --rates 0.1 --fault-sets 1 --pairs 50", 524'288}}) {
    const std::string refusal = runWithin(200, arguments).err;
    const double estimate = 1e9 * std::stod(refusal.substr(refusal.find("about ") + 6));
    const double taken = runFabricsim(arguments).peakMegabytes * 1024 * 1024;
    EXPECT_NEAR(taken / estimate, 1, 0.25) << arguments;
    EXPECT_LT(taken / nodes, 2000) << arguments;
  }
}

TEST(RoutingTables, ThatCannotFitAreRefusedWithTheirSize) {
  const ProgramRun run =
      runFabricsim("latency torus:600x500 --routers updown --loads 0.01 --cycles 20000");
  ASSERT_EQ(run.status, 2);
  // Each switch has two distances of 4 bytes to each other switch.
  const double bytes = 8 * 300'000.0 * 300'000.0;
  EXPECT_NEAR(1e9 * std::stod(run.err.substr(run.err.find("needs ") + 6)) / bytes, 1, 0.01);
}

TEST(Workers, AreByDefaultAsManyAsTheCpusThatMayBeUsed) {
  const ProgramRun run = runScript(
      R"(first=$(taskset -pc $$ | grep -oP ': \K\d+'); taskset -c "$first" "$fabricsim" sweep --help)");
  EXPECT_THAT(run.out, HasSubstr("if memory is short [1]"));
}

}  // namespace
}  // namespace fabricsim
