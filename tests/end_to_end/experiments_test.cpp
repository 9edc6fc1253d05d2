#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/support/program.hpp"

namespace fabricsim {
namespace {

using testing::HasSubstr;

const std::string smallSearch = "latency mesh:3x3 --saturation --warmup 300 --cycles 1000";

TEST(SiblingCommands, TakeEachOthersNamesForRoutersAndFaultRates) {
  const ScratchFolder folder;
  const std::string sweep = "sweep mesh:3x3 --fault-sets 2 --pairs 9 ";
  const Result row = resultsOf(sweep + "--routers xyz --rates 0.3").at(0);
  EXPECT_EQ(resultsOf(sweep + "--router xyz --fault-rate 0.3").at(0).fields, row.fields);
  folder.write("s.toml",
               "study='sweep'\ntopologies='mesh:3x3'\nfault-sets=2\npairs=9\nrouter='xyz'");
  EXPECT_EQ(resultsOf("run s.toml --fault-rate 0.3", folder).at(0).fields, row.fields);
  EXPECT_EQ(resultsOf("deadlock mesh:3x3 --routers xyz,updown --rates 0,0.2").size(), 4);
  folder.write("both.toml", folder.read("s.toml") + "\nrouters='go-back'");
  EXPECT_EQ(runFabricsim("run both.toml", folder).status, 2);
}

TEST(Experiment, GivesTheRowOfEachSingleRunAndAFigure) {
  const ScratchFolder folder;
  const Results rows = resultsOf(smallSearch + " --vcs 1,2 --buffer-flits 4:16:x2 --out .", folder);
  ASSERT_EQ(rows.size(), 6);
  for (const Result& row : rows) {
    const Result single = resultsOf(fmt::format("{} --vcs {} --buffer-flits {}", smallSearch,
                                                row.text("vcs"), row.text("buffer_flits")))
                              .at(0);
    EXPECT_THAT(row.fields, testing::IsSupersetOf(single.fields));
  }
  const Results points = parseResults(folder.read("latency-settings.csv"));
  ASSERT_EQ(points.size(), 6);
  EXPECT_EQ(points[5]["x"], 16);
  EXPECT_EQ(points[5]["y"], rows[5]["saturation_mean"]);
  EXPECT_EQ(points[5].text("label"), "2 VC");
}

TEST(Experiment, IsSpreadOverShardsAndRepeatsFromItsRecord) {
  const ScratchFolder folder;
  folder.write("e.toml",
               "study = 'latency'\ntopologies = 'mesh:3x3'\nsaturation = true\ncycles = 1000\nseed "
               "= [1, 2]\ntraffic = ['uniform', 'neighbour']\nfigures = 'faults'\n");
  const ProgramRun run = runScript(
      "set -e; $fabricsim run e.toml --out whole; $fabricsim run whole/e.repeat.toml --out again; "
      "for shard in 0 1; do $fabricsim run e.toml --shard $shard/2 --out parts; done; $fabricsim "
      "merge parts",
      folder);
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.err, HasSubstr("4 combinations"));
  EXPECT_EQ(parseResults(folder.read("whole/e.csv")).size(), 4);
  EXPECT_EQ(folder.read("parts/e.csv"), folder.read("whole/e.csv"));
  EXPECT_EQ(folder.read("again/e.csv"), folder.read("whole/e.csv"));
  EXPECT_THAT(folder.read("parts/e.shard-1-of-2.trials"), HasSubstr("part1/"));
  EXPECT_THAT(folder.read("parts/e.shard-0-of-2.trials"), testing::Not(HasSubstr("part1/")));
}

TEST(Experiment, TakesRepeatedFlagsAndRoutersOptionsAndRowsWithOtherColumns) {
  EXPECT_EQ(resultsOf("deadlock torus:5 --vcs 1 --vcs 2 --router xyz,updown").size(), 4);
  EXPECT_EQ(resultsOf("route torus:5 --from 0 --to 2 --router ugal --ugal-threshold 0:20:10")
                .at(2)["ugal_threshold"],
            20);
  const Results rows = resultsOf("describe mesh:4 --fault-kind links --fault-rate 0,34%");
  EXPECT_EQ(rows.at(0).text("components"), "");
  EXPECT_EQ(rows.at(1)["components"], 2);
}

TEST(Experiment, IsCheckedWholeBeforeItStarts) {
  for (const auto& [flags, cause] : std::vector<std::pair<std::string, std::string>>{
           {"--buffer-flits 8,2", "with buffer-flits 2"},
           {"--seed 1:200:1 --vcs 1:200:1", "40000 combinations"},
           {"--warmup 2,000", "thousands separator"},
           {"--vcs 4:1:1", "never reaches"}}) {
    const ProgramRun run = runFabricsim("latency mesh:3 " + flags);
    EXPECT_EQ(run.status, 2);
    EXPECT_EQ(run.out, "");
    EXPECT_THAT(run.err, HasSubstr(cause));
  }
}

TEST(Experiment, NamesTheSettingsOfAWarningThatHoldsForOnlySome) {
  const std::string run = "latency mesh:3 --link-delay 20 --loads 0.1 --cycles 200 ";
  EXPECT_THAT(runFabricsim(run + "--buffer-flits 4,64").err,
              HasSubstr("warning: buffer-flits 4: mesh:3: the buffers are too small"));
  EXPECT_THAT(runFabricsim(run + "--buffer-flits 4 --seed 1,2").err,
              HasSubstr("warning: mesh:3: the buffers are too small"));
}

TEST(Faults, ComeByCountAndOfBothKinds) {
  const std::string sweep = "sweep torus:5x4 --routers optimal --fault-sets 4 --pairs 50 ";
  const Results counted = resultsOf(sweep + "--fault-counts 0:4:2");
  EXPECT_EQ(counted.at(2)["faulty"], 4);
  EXPECT_THAT(counted[2].fields,
              testing::IsSupersetOf(resultsOf(sweep + "--rates 0.2").at(0).fields));
  EXPECT_EQ(resultsOf(sweep + "--rates 0.1 --fault-kind both").at(0)["faulty"], 2 + 4);
  EXPECT_EQ(runFabricsim(sweep + "--fault-counts 21").status, 2);
  EXPECT_EQ(runFabricsim(sweep + "--fault-counts 2 --rates 0.1").status, 2);
}

TEST(LatencyTail, AgreesWithThePacketLog) {
  const ScratchFolder folder;
  const Result row =
      resultsOf(
          "latency mesh:3x3 --loads 0.5 --cycles 5000 --packet-log --figures distribution --out .",
          folder)
          .at(0);
  std::vector<double> latencies;
  for (const Result& packet : parseResults(folder.read("latency-packets.csv"))) {
    if (packet.text("measured") == "true") {
      latencies.push_back(packet["latency"]);
    }
  }
  std::ranges::sort(latencies);
  EXPECT_EQ(row["latency_p999"], latencies.at((999 * latencies.size() + 999) / 1000 - 1));
  const Results tail = parseResults(folder.read("latency-tail.csv"));
  for (const Result& point : tail) {
    const auto slower = latencies.end() - std::ranges::lower_bound(latencies, point["latency"]);
    EXPECT_NEAR(point["share_at_least"],
                static_cast<double>(slower) / static_cast<double>(latencies.size()), 1e-9);
  }
  EXPECT_EQ(tail.at(tail.size() - 1)["latency"], latencies.back());
  EXPECT_TRUE(folder.has("latency-distribution.png"));
}

}  // namespace
}  // namespace fabricsim
