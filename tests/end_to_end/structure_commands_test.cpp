#include <gmock/gmock.h>

#include "tests/support/program.hpp"

namespace fabricsim {
namespace {

using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> columnOf(const Results& results, const std::string& column) {
  std::vector<std::string> texts;
  for (const Result& result : results) {
    texts.push_back(result.text(column));
  }
  return texts;
}

TEST(Describe, GivesTheTableOf256Nodes) {
  const ScratchFolder folder;
  const ProgramRun run = runFabricsim(
      "run " + (sourceFolder() / "scenarios/shipped/grid-structure.toml").string() + " --out .",
      folder);
  EXPECT_THAT(run.out, ContainsRegex("topology +mesh:8x8x4 +torus:8x8x4 +hypercube:8\nnodes"));
  EXPECT_THAT(run.out, ContainsRegex("\nbisection_width +32 +64 +128\n"));
  const Results table = parseResults(folder.read("grid-structure.csv"));
  EXPECT_THAT(columnOf(table, "diameter_hops"), ElementsAre("17", "10", "8"));
  EXPECT_THAT(columnOf(table, "switch_links"), ElementsAre("640", "768", "1024"));
  EXPECT_THAT(columnOf(table, "vertex_connectivity"), ElementsAre("3", "6", "8"));
  EXPECT_THAT(columnOf(table, "ports_per_node"), ElementsAre("6", "7", "9"));
}

TEST(Describe, DoesNotBuildAMillionNodes) {
  const ProgramRun run = runFabricsim("describe torus:100x100x100 --all");
  EXPECT_THAT(run.out, ContainsRegex("bisection_width +20000\n"));
  EXPECT_LT(run.peakMegabytes, runFabricsim("describe torus:3 --all").peakMegabytes + 20);
}

TEST(Describe, TellsOfWhatSurvives) {
  const Result ring = resultsOf("describe mesh:3x3 --dead-switches 4 --all").at(0);
  EXPECT_EQ(ring["nodes"], 8);
  EXPECT_EQ(ring["diameter_hops"], 4);
  EXPECT_EQ(ring["bisection_width"], 2);
  EXPECT_EQ(ring.text("hamiltonian"), "true");
  EXPECT_EQ(ring.text("vertex_symmetric"), "true");

  const Result halves = resultsOf("describe torus:8 --dead-links 0-1,4-5").at(0);
  EXPECT_EQ(halves["components"], 2);
  EXPECT_EQ(halves.text("diameter_hops"), "");
  EXPECT_EQ(resultsOf("describe fattree:2,2 --dead-switches 0,1 --all").at(0)["components"], 2);

  const Result nothing = resultsOf("describe torus:4x4 --fault-rate 1 --all").at(0);
  EXPECT_EQ(nothing["components"], 0);
  EXPECT_EQ(nothing.text("bipartite"), "");
  EXPECT_EQ(resultsOf("describe torus:4x4 --fault-rate 1").at(0)["components"], 0);
}

TEST(Paths, AreListedShortestFirst) {
  const Results paths = resultsOf("paths torus:8x8x8 --from 0,0,0 --to 1,2,0");
  EXPECT_THAT(columnOf(paths, "hops"), ElementsAre("3", "3", "5", "5", "7", "9"));
  EXPECT_EQ(paths.at(0).text("path"), "0 1 9 17");
  EXPECT_THAT(columnOf(resultsOf("paths mesh:3x3 --dead-switches 1"), "hops"), ElementsAre("4"));
  EXPECT_THAT(columnOf(resultsOf("paths fattree:2,2 --from 0 --to 1"), "path"), ElementsAre("0"));

  const ProgramRun none = runFabricsim("paths mesh:3 --dead-switches 1 --format json");
  EXPECT_EQ(none.out, "[]\n");
  EXPECT_THAT(none.err, HasSubstr("no path from node 0 to node 2"));
  EXPECT_EQ(runFabricsim("paths mesh:3 --from 1 --to 1").status, 2);
}

TEST(Draw, HighlightsPathsOrARoute) {
  const ScratchFolder folder;
  const auto pathsByLink = [&](const std::string& arguments) {
    EXPECT_EQ(
        runFabricsim("draw torus:5 --from 0 --to 2 --out ring.svg " + arguments, folder).status, 0);
    Results links = parseResults(folder.read("ring-links.csv"));
    links.resize(5);
    return columnOf(links, "paths");
  };
  EXPECT_THAT(pathsByLink(""), ElementsAre("1", "1", "2", "2", "2"));
  EXPECT_THAT(pathsByLink("--router xyz --dead-links 1-2"), ElementsAre("1", "", "", "", ""));
  EXPECT_THAT(folder.read("ring.dot"), HasSubstr("lost (router)"));
}

TEST(SpreadingRouters, WorkInEveryStudy) {
  const std::string routers = " torus:5x4x3 --routers zyx,xyz:1-0,rotated,multipath ";
  const Results swept = resultsOf("sweep" + routers + "--rates 8% --fault-sets 3 --pairs 200");
  EXPECT_THAT(columnOf(swept, "router"), ElementsAre("zyx", "xyz:1-0", "rotated", "multipath"));
  EXPECT_GT(swept.at(2)["lost_router"], 0);
  EXPECT_EQ(swept.at(3)["lost_router"] + swept.at(3)["lost_partition"], 0);

  for (const Result& run :
       resultsOf("latency" + routers + "--vcs 6 --loads 1 --warmup 200 --cycles 1000")) {
    EXPECT_NE(run.text("status"), "deadlock") << run.text("router");
  }

  const std::string verdict = "deadlock torus:5x4x3 --router multipath --fault-rate 8% --vcs ";
  const int needed = static_cast<int>(resultsOf(verdict + "1").at(0)["classes_needed"]);
  EXPECT_EQ(resultsOf(verdict + std::to_string(needed)).at(0).text("deadlock_free"), "true");
  EXPECT_EQ(resultsOf(verdict + std::to_string(needed - 1)).at(0).text("deadlock_free"), "false");
}

TEST(SpreadingRouters, MultipathLoadsTheLinksOfATreeNearlyAsEvenlyAsShortest) {
  const Results runs = resultsOf(
      "latency mikant:4,3 --routers shortest,multipath --loads 0.1 --warmup 100 --cycles 500");
  EXPECT_GT(runs.at(1)["throughput_bound"], 0.7 * runs.at(0)["throughput_bound"]);
}

TEST(Describing, LeavesOutDistancesThatItCannotGiveAndSaysWhy) {
  for (const auto& [network, cause] : {std::pair("hyperx:32x32x12", "too large"),
                                       std::pair("mesh:3 --dead-links 0-1", "disconnected")}) {
    const ProgramRun run = runFabricsim(std::string("describe --format csv ") + network);
    const Result row = parseResults(run.out).at(0);
    EXPECT_EQ(row.text("diameter_hops") + row.text("mean_hops"), "") << network;
    EXPECT_THAT(run.err, testing::HasSubstr(cause));
  }
}

}  // namespace
}  // namespace fabricsim
