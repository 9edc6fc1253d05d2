#include <gmock/gmock.h>

#include "tests/support/program.hpp"

namespace fabricsim {
namespace {

using testing::HasSubstr;

TEST(Describing, SaysWhyItHasNoDistances) {
  EXPECT_THAT(runFabricsim("describe hyperx:32x32x12").err, HasSubstr("as it is too large"));
  EXPECT_THAT(runFabricsim("describe mesh:3 --dead-links 0-1").err,
              HasSubstr("as it is disconnected"));
}

TEST(RoutingTables, ThatCannotFitAreRefusedWithAnEstimate) {
  const ProgramRun run =
      runFabricsim("latency torus:1000x1000 --routers updown --loads 0.01 --cycles 20000");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("needs 8e+03 GB of routing tables"));
}

TEST(Progress, KeepsMovingOnATerminalDuringOneLongTrial) {
  // script gives the program a terminal. The run is ended once the line has shown two seconds.
  const ProgramRun run = runScript(R"(
      script -qfc "exec $fabricsim latency mesh:8x8 --loads 0.3 --cycles 1000000000" screen >/dev/null &
      for _ in {1..600}; do grep -qs 'latency .*0/1 trials, 2 s' screen && break; sleep 0.1; done
      pkill -P $! ; wait; cat screen)");
  EXPECT_THAT(run.out, HasSubstr("0/1 trials, 2 s"));
}

}  // namespace

}  // namespace fabricsim
