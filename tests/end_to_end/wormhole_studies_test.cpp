#include <gmock/gmock.h>

#include "tests/support/program.hpp"

namespace fabricsim {
namespace {

using testing::HasSubstr;

const std::string longWorms = " --switching wormhole --buffer-flits 2 --packet-flits 6";

TEST(WormholeStudies, ASweepHasTheResultsOfTheWalk) {
  const std::string sweep =
      "sweep mikant:2,3 mesh:3x3 --routers all-port,go-back,optimal --rates 0,20% --fault-sets 3 "
      "--pairs 50";
  EXPECT_EQ(runFabricsim(sweep + longWorms + " --format csv").out,
            runFabricsim(sweep + " --engine walk --format csv").out);
}

TEST(WormholeStudies, ProgramsRunCorrectly) {
  const Results rows =
      resultsOf("collective broadcast,allreduce,alltoall torus:3x3 --bytes 500" + longWorms);
  ASSERT_EQ(rows.size(), 3);
  for (const Result& row : rows) {
    EXPECT_EQ(row.text("correct"), "true");
    EXPECT_GE(row["cycles"], row["lower_bound"]);
  }
  EXPECT_EQ(resultsOf("halo torus:2x2 --lattice 8x8" + longWorms).at(0).text("correct"), "true");
}

TEST(WormholeStudies, AMixOfLengthsHasTheLoadAndTheLatencyOfItsMean) {
  const Result row =
      resultsOf(
          "latency mesh:2 --switching wormhole --packet-mix 1:3,9:1 --loads 0.02 --cycles 200000")
          .at(0);
  // Three links, two switches and three flits.
  EXPECT_EQ(row["zero_load_latency"], 3 + 6 + 3);
  EXPECT_NEAR(row["latency"], 12, 0.3);
  EXPECT_NEAR(row["accepted"], 0.02, 0.002);
  EXPECT_NEAR(row["measured"], 2 * 200'000 * 0.02 / 3, 200);
}

TEST(WormholeStudies, CompareCountsBuffersAndTraversals) {
  const Result row =
      resultsOf("compare mesh:3x3 --vcs 2 --warmup 500 --cycles 1500" + longWorms).at(0);
  EXPECT_EQ(row["total_buffer_flits"], (2 * 12 + 9) * 2 * 2);
  EXPECT_NEAR(row["flit_traversals"], 2 + 1, 0.1);
}

TEST(WormholeStudies, WarnOfSettingsWithoutEffect) {
  EXPECT_THAT(runFabricsim("route mesh:2 --credit-delay 3").err, HasSubstr("no effect"));
  EXPECT_THAT(
      runFabricsim("route mesh:2 --switching wormhole --routing-delay 1 --switch-delay 9").err,
      HasSubstr("add up to 4"));
}

TEST(WormholeStudies, CutThroughTellsOfBufferSpaceThatNoPacketCanUse) {
  const std::string study = "latency mesh:2 --loads 0.1 --buffer-flits 7";
  EXPECT_THAT(runFabricsim(study).err, HasSubstr("never"));
  EXPECT_THAT(runFabricsim(study + " --switching wormhole").err, testing::Not(HasSubstr("never")));
}

}  // namespace
}  // namespace fabricsim
