#include <gmock/gmock.h>

#include "tests/support/program.hpp"

namespace fabricsim {
namespace {

Results pluginResults(const std::string& arguments, const ScratchFolder& folder = {}) {
  const ProgramRun run = runScript(
      R"("${fabricsim%/*}/examples/own_router/own_router" )" + arguments + " --format csv", folder);
  EXPECT_EQ(run.status, 0) << run.err;
  return parseResults(run.out);
}

TEST(PlugIn, RouterGetsSweepsAndFigures) {
  const ScratchFolder folder;
  const Results rows = pluginResults(
      "sweep torus:6x6 --routers shortest,nearest,optimal --rates 20% --fault-sets 10 --out .",
      folder);
  EXPECT_GT(rows.at(1)["delivered"], rows.at(0)["delivered"]);
  EXPECT_LE(rows[1]["delivered"], rows.at(2)["delivered"]);
  EXPECT_THAT(folder.read("sweep-success.svg"), testing::HasSubstr("nearest"));
}

TEST(PlugIn, StudyBringsAFigureThatPlotCanDrawAgain) {
  const ScratchFolder folder;
  const ProgramRun run = runScript(R"(set -e; program=${fabricsim%/*}/examples/own_study/own_study
      "$program" distances torus:5 --out .
      "$program" plot distances.csv --pairs.title Again --out again)",
                                   folder);
  ASSERT_EQ(run.status, 0) << run.err;
  // Each node of a ring of five has two others at one hop, and two at two.
  EXPECT_EQ(parseResults(folder.read("distances-pairs.csv")).at(2)["y"], 10);
  EXPECT_THAT(folder.read("report.html"), testing::HasSubstr("distances-pairs"));
  EXPECT_THAT(folder.read("again/distances-pairs.svg"), testing::HasSubstr("Again"));
}

TEST(PlugIn, RouterGetsDeadlockVerdicts) {
  EXPECT_EQ(pluginResults("deadlock torus:8 --router nearest --vcs 1").at(0).text("deadlock_free"),
            "false");
  EXPECT_EQ(pluginResults("deadlock torus:8 --router nearest --vcs 2").at(0).text("deadlock_free"),
            "true");
}

TEST(PlugIn, TopologyAndTrafficRunUnderLoad) {
  // Of the mirrored pairs on a rim of 6, two are neighbours and one is two hops apart.
  const Result row =
      pluginResults("latency wheel:6 --traffic mirror --routers nearest --loads 0.1").at(0);
  EXPECT_NEAR(row["zero_load_latency"], 4.0 / 3 * 4 + 9, 1e-6);
  EXPECT_EQ(row.text("status"), "stable");
}

}  // namespace
}  // namespace fabricsim
