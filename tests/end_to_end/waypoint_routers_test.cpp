#include <set>

#include <gmock/gmock.h>

#include "tests/support/program.hpp"

namespace fabricsim {
namespace {

using testing::HasSubstr;

const std::string brief = " --warmup 500 --cycles 2000";

// Each leg loads a ring of odd side k with (k - 1/k) / 8 for each flit offered (Dally and Towles).
TEST(Valiant, HasTheSameExactBoundUnderEveryPermutation) {
  for (const std::string traffic : {"tornado", "neighbour", "transpose", "random-permutation"}) {
    const Result row =
        resultsOf(fmt::format("latency torus:9x9 --routers valiant --loads 0.05 --traffic {}{}",
                              traffic, brief))
            .at(0);
    EXPECT_EQ(row.text("bound_method"), "exact");
    // Under transpose the diagonal is silent, which can only lighten a channel.
    EXPECT_GE(row["throughput_bound"], 0.45 - 1e-9) << traffic;
    EXPECT_LE(row["throughput_bound"], traffic == "transpose" ? 0.51 : 0.45 + 1e-9) << traffic;
  }
}

TEST(Valiant, DoesNotStopAtTheDestinationOnItsWayToTheWaypoint) {
  const Result row =
      resultsOf("latency torus:9 --routers valiant --traffic neighbour --loads 0.1 --cycles 100000")
          .at(0);
  // Twice the mean distance on a ring of nine, the start included.
  EXPECT_NEAR(row["hops"], 2 * 20.0 / 9, 0.04);
  EXPECT_NEAR(row["zero_load_latency"], 4 * 2 * 20.0 / 9 + 9, 1e-6);
}

TEST(Valiant, DrawsTheSameRoutesInBothEnginesAndOthersWithAnotherSeed) {
  const auto paths = [](const std::string& flags) {
    std::vector<std::string> all;
    for (const Result& row : resultsOf("route mesh:5x4 --router valiant " + flags)) {
      all.push_back(row.text("path"));
    }
    return all;
  };
  EXPECT_EQ(paths("--jobs 1"), paths("--engine walk --jobs 2"));
  EXPECT_NE(paths(""), paths("--seed 2"));
}

TEST(Valiant, DrawsAnewForEachMessageBetweenTwoNodes) {
  // With one draw for a pair, every round of one-packet messages would take equally long.
  const auto cycles = [](int iterations) {
    return resultsOf("halo torus:3 --lattice 3 --site-bytes 1 --routers valiant --iterations " +
                     std::to_string(iterations))
        .at(0)["cycles"];
  };
  std::set<double> rounds;
  for (int iterations = 2; iterations < 8; ++iterations) {
    rounds.insert(cycles(iterations + 1) - cycles(iterations));
  }
  EXPECT_GT(rounds.size(), 2);
}

TEST(Valiant, DrawsAnewInEachBatchOfASweep) {
  // On a line of three, the two legs take 16/9 hops on average. The standard error is 0.0005.
  const Result row =
      resultsOf(
          "sweep mesh:3 --routers valiant --rates 0 --pairs 3000000 --fault-sets 1 --engine walk")
          .at(0);
  EXPECT_NEAR(row["path_length"], 2 + 16.0 / 9, 0.0015);
}

TEST(WaypointRouters, GiveAHaloTheirExpectedHopsOrNone) {
  const Results rows = resultsOf("halo torus:5 --lattice 5 --routers valiant,ugal");
  EXPECT_NEAR(rows.at(0)["mean_hops"], 2 * 6.0 / 5, 0.01);
  EXPECT_EQ(rows.at(1).text("mean_hops"), "");
}

TEST(WaypointRouters, NeedTwiceTheClassesOfXyz) {
  for (const std::string router : {"valiant", "ugal"}) {
    EXPECT_EQ(resultsOf("deadlock mesh:4x3 --router " + router).at(0)["classes_needed"], 2);
    EXPECT_EQ(resultsOf("deadlock torus:6x5 --router " + router).at(0)["classes_needed"], 4);
  }
}

TEST(Ugal, GoesDirectlyWhenIdleAndCarriesMoreThanXyzCanUnderTornado) {
  const Results rows = resultsOf(
      "latency torus:16 --routers xyz,ugal --traffic tornado --loads 0.002,0.16 --vcs 8 --cycles "
      "20000");
  EXPECT_NEAR(rows.at(0)["throughput_bound"], 1.0 / 7, 1e-9);
  EXPECT_EQ(rows.at(1).text("status"), "saturated");
  EXPECT_NEAR(rows.at(2)["hops"], 7, 0.2);
  EXPECT_EQ(rows.at(2)["zero_load_latency"], rows[0]["zero_load_latency"]);
  EXPECT_EQ(rows.at(3).text("status"), "stable");
  EXPECT_EQ(rows[3].text("throughput_bound"), "");
}

TEST(RouterOptions, AreFlagsAndKeysThatBelongToEachRun) {
  const ScratchFolder folder;
  const std::string study =
      "study='latency'\ntopologies='torus:16'\nrouters='ugal'\ntraffic='tornado'\nloads=0.1\n";
  folder.write("direct.toml", study + "ugal-threshold=1000000");
  folder.write("eager.toml", study + "ugal-threshold=0");
  const Results rows = resultsOf("run direct.toml eager.toml --out ." + brief, folder);
  EXPECT_EQ(rows.at(0)["hops"], 7);
  EXPECT_GT(rows.at(1)["hops"], 7.1);

  EXPECT_THAT(runFabricsim("run eager.toml --ugal-threshold 5 --out ." + brief, folder).err,
              HasSubstr("'ugal-threshold' is 0 there and 5 here"));
  EXPECT_THAT(runFabricsim("route mesh:2 --ugal-threshold 5").err,
              HasSubstr("no effect without the router ugal"));
}

}  // namespace

}  // namespace fabricsim
