#include <gmock/gmock.h>

#include "tests/support/program.hpp"

namespace fabricsim {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

const std::string smallSweep = "sweep mikant:2,3 --rates 0,0.2,0.9 --fault-sets 5 --pairs 100 ";

void expectRendered(const ScratchFolder& folder, const std::string& stem) {
  EXPECT_THAT(folder.read(stem + ".pdf"), StartsWith("%PDF")) << stem;
  EXPECT_THAT(folder.read(stem + ".svg"), HasSubstr("</svg>")) << stem;
  EXPECT_THAT(folder.read(stem + ".png"), StartsWith("\x89PNG")) << stem;
}

TEST(Files, OfASweepRepeatItAndRedrawItsFigures) {
  const ScratchFolder folder;
  const ProgramRun run =
      runFabricsim(smallSweep + "--seed 7 --dead-links 0-4 --format csv --out first", folder);
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(folder.read("first/sweep.csv"), run.out);
  EXPECT_EQ(runFabricsim("run first/sweep.repeat.toml --format csv", folder).out, run.out);

  ASSERT_EQ(runFabricsim("plot first/sweep.csv --out second", folder).status, 0);
  for (const std::string figure : {"/sweep-success", "/sweep-path-length", "/sweep-stretch"}) {
    expectRendered(folder, "second" + figure);
    EXPECT_EQ(folder.read("second" + figure + ".svg"), folder.read("first" + figure + ".svg"));
  }
}

TEST(Files, OfAFigureHoldTheResultsWithoutMeansOverFewPackets) {
  const ScratchFolder folder;
  const Results rows = resultsOf(smallSweep + "--routers optimal --out .", folder);
  ASSERT_GT(rows.at(2)["delivered"], 0);
  const Results lengths = parseResults(folder.read("sweep-path-length.csv"));
  ASSERT_EQ(lengths.size(), 2);
  EXPECT_EQ(lengths[1]["x"], 20);
  EXPECT_EQ(lengths[1]["y"], rows[1]["path_length"]);
  EXPECT_EQ(lengths[1]["y_high"], rows[1]["path_length_high"]);

  const Results success = parseResults(folder.read("sweep-success.csv"));
  ASSERT_EQ(success.size(), 6);
  EXPECT_NEAR(success[1]["y_low"], 100 * rows[1]["success_low"], 1e-7);
  EXPECT_THAT(success[4].text("label"), HasSubstr("S/D switch faulty"));
  EXPECT_NEAR(success[4]["y"], 100 * rows[1]["endpoint_faulty_ratio"], 1e-7);
}

TEST(Files, OfTheSavingChartFollowTheClosedForms) {
  const ScratchFolder folder;
  ASSERT_EQ(runFabricsim("describe mikant:2,5 fattree:2,5 clos:2,5 --out .", folder).status, 0);
  const Results points = parseResults(folder.read("describe-saving.csv"));
  ASSERT_EQ(points.size(), 6);
  EXPECT_NEAR(points[0]["y"], 100.0 / 5, 1e-6);
  EXPECT_NEAR(points[1]["y"], 100.0 / 10, 1e-6);
  EXPECT_NEAR(points[3]["y"], 100.0 / 9, 1e-6);
  // With k = 2, MiKANT's paths are the longer ones, and the axis must show it.
  EXPECT_LT(points[2]["y"], 0);
  EXPECT_THAT(folder.read("describe-saving.gp"), HasSubstr("set yrange [-"));
}

TEST(Files, AreStillWrittenWithoutGnuplot) {
  const ScratchFolder folder;
  const ProgramRun run = runScript("PATH=/none \"$fabricsim\" " + smallSweep + "--out .", folder);
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.err, HasSubstr("gnuplot is not installed"));
  EXPECT_EQ(parseResults(folder.read("sweep.csv")).size(), 15);
  EXPECT_EQ(runScript("PATH=/none \"$fabricsim\" plot sweep.csv", folder).status, 1);
  EXPECT_EQ(runScript("gnuplot sweep-success.gp", folder).status, 0);
  expectRendered(folder, "sweep-success");
}

TEST(Files, OfAnEarlierRunDoNotPassForNewOnes) {
  const ScratchFolder folder;
  runFabricsim(smallSweep + "--out .", folder);
  const ProgramRun run = runScript(
      "PATH=/none \"$fabricsim\" sweep mesh:3 --pairs 1 --fault-sets 2 --out . --overwrite",
      folder);
  EXPECT_FALSE(folder.has("sweep-success.png"));
  EXPECT_THAT(run.err, HasSubstr("'stretch' needs a point with at least --min-delivered"));
  EXPECT_FALSE(folder.has("sweep-stretch.png") || folder.has("sweep-stretch.csv"));
}

TEST(Files, AreFinishedAfterTheReaderOfThePipeHasLeft) {
  const ScratchFolder folder;
  runFabricsim("route mesh:8x8 --out . | head -1", folder);
  EXPECT_EQ(parseResults(folder.read("route.csv")).size(), 64 * 63);
}

TEST(Files, KeepUsersTextAsText) {
  const ScratchFolder folder;
  folder.write("|it's `touch a`.csv",
               "topology,router,fault_kind,fault_rate,success_ratio\n"
               "\"x'; system('touch b'); '\",\"=my_1^2 \"\"'`touch c`' @d\\\",links,0.1,0.5\n");
  const ProgramRun run = runFabricsim("plot ./*.csv", folder);
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_FALSE(folder.has("a") || folder.has("b") || folder.has("c"));
  EXPECT_THAT(folder.read("|it's `touch a`-success.svg"), HasSubstr("=my_1^2 \"'`touch c`' @d\\"));
  EXPECT_THAT(folder.read("|it's `touch a`-success.csv"), HasSubstr("\"'=my_1"));
}

TEST(Files, OfADrawingLeaveTheirNeighboursAlone) {
  const ScratchFolder folder;
  folder.write("net.pdf", "my paper");
  ASSERT_EQ(runFabricsim("draw torus:3x3 --dead-switches 4 --out net.svg", folder).status, 0);
  EXPECT_EQ(folder.read("net.pdf"), "my paper");
  EXPECT_THAT(folder.read("net.svg"), HasSubstr("stroke-dasharray"));
  EXPECT_EQ(parseResults(folder.read("net-links.csv")).size(), 18 + 9);
}

TEST(Files, SurviveAnInterruptedRun) {
  const ScratchFolder folder;
  folder.write("route.csv", "earlier");
  const ProgramRun run = runScript(
      R"("$fabricsim" route torus:64x64 --out . --overwrite >/dev/null &
         until [ -e .fabricsim/route.drafts/route.csv ]; do sleep 0.01; done
         kill $!; wait $!; echo $?; ls)",
      folder);
  EXPECT_EQ(run.out, "143\nroute.csv\n");
  EXPECT_EQ(folder.read("route.csv"), "earlier");
}

TEST(Files, ThatCannotBeWrittenFailTheRun) {
  const ProgramRun run = runFabricsim("describe mesh:4 >/dev/full");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("cannot write"));
}

TEST(Scenarios, AreReadAsPeopleSaveThemAndFlagsOverrideThem) {
  const ScratchFolder folder;
  folder.write("study.toml",
               "\xef\xbb\xbfstudy = 'Sweep'\r\ntopologies = 'MiKANT:2,3'\r\n"
               "rates = [0, '20%', 0.9]\r\nfault_sets = 5\r\npairs = 1e6\r\n");
  const ProgramRun run = runFabricsim("run study.toml --pairs 100", folder);
  EXPECT_EQ(run.err, "");
  EXPECT_EQ(run.out, runFabricsim(smallSweep).out);
}

TEST(Scenarios, FindFilesBesideThemselves) {
  const ScratchFolder folder;
  folder.write("sub/again.toml", "study = 'plot'\nresults = 'sweep.csv'\nout = 'figures'");
  EXPECT_THAT(runFabricsim("run sub/again.toml", folder).err, HasSubstr("/sub/sweep.csv"));
  runFabricsim(smallSweep + "--format csv > sub/sweep.csv", folder);
  EXPECT_EQ(runFabricsim("run sub/again.toml --figures stretch", folder).status, 0);
  EXPECT_TRUE(folder.has("sub/figures/again-stretch.png"));
  EXPECT_FALSE(folder.has("sub/figures/again-success.png"));
}

}  // namespace
}  // namespace fabricsim
