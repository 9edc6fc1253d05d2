#include <gmock/gmock.h>

#include "tests/support/program.hpp"

namespace fabricsim {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Result rowOfPart(const Results& rows, const std::string& part) {
  return rows.at(std::ranges::find(rows, part, [](const Result& row) { return row.text("part"); }) -
                 rows.begin());
}

std::vector<std::string> ranking(const Results& rows) {
  std::vector<std::string> parts;
  for (const Result& row : rows) {
    parts.push_back(row.text("rank") + ":" + row.text("part"));
  }
  return parts;
}

TEST(Failures, GiveTheKnownFiguresOfMeshes) {
  const Results rows = resultsOf("failures mesh:4x4");
  EXPECT_EQ(rows.size(), 16 + 24);
  const Result link = rowOfPart(rows, "5-6");
  EXPECT_EQ(link["disconnected"], 0);
  EXPECT_NEAR(link["mean_hops_before"] * 240, 640, 1e-6);
  EXPECT_NEAR(link["mean_hops"] * 240, 656, 1e-6);

  const Result centre = resultsOf("failures mesh:3x3 --top 1").at(0);
  EXPECT_EQ(centre.text("part"), "4");
  EXPECT_EQ(centre["lost_endpoint"], 16);
  EXPECT_EQ(centre["lost_partition"], 0);
  EXPECT_NEAR(centre["mean_hops"], 16.0 / 7, 1e-8);
}

TEST(Failures, AddToNamedFaults) {
  const Results rows = resultsOf("failures torus:4x4 --dead-links 5-6,5-4,5-1 --parts links");
  EXPECT_EQ(rows.size(), 32 - 3);
  EXPECT_EQ(rows.at(0).text("part"), "5-9");
  EXPECT_EQ(rows.at(0)["lost_partition"], 30);
  EXPECT_EQ(rows.at(0)["connected"], 210);
}

TEST(Failures, AreRankedAsAskedAndShareRanks) {
  const ScratchFolder folder;
  // A triangle, with a tail whose last link is doubled.
  folder.write("kite", "a b\nb c\na c\nc d\nd e\nd e\n");
  EXPECT_THAT(ranking(resultsOf("failures kite --top 5", folder)),
              ElementsAre("1:c", "2:d", "3:c-d", "4:a", "4:b"));
  EXPECT_THAT(ranking(resultsOf("failures kite --top 2 --rank-by partition", folder)),
              ElementsAre("1:c-d", "2:c"));
  EXPECT_THAT(ranking(resultsOf("failures kite --top 3 --rank-by hops", folder)),
              ElementsAre("1:a-c", "1:b-c", "3:a-b"));
  const Result doubled = rowOfPart(resultsOf("failures kite", folder), "d-e");
  EXPECT_EQ(doubled["parallel_links"], 1);
  EXPECT_EQ(doubled["disconnected"], 0);
  EXPECT_THAT(runFabricsim("failures kite --top 5", folder).out, HasSubstr("1 more share rank 4"));
}

TEST(Failures, HaveNoMeanWithoutPairs) {
  for (const Result& row : resultsOf("failures mesh:2")) {
    EXPECT_EQ(row["disconnected"], 2);
    EXPECT_EQ(row.text("mean_hops") + row.text("diameter_hops"), "");
  }
}

TEST(Failures, AreTheSameForAnyNumberOfJobs) {
  const std::string command = "failures mikant:3,4 --fault-rate 30% --format csv --jobs ";
  const ProgramRun alone = runFabricsim(command + "1");
  EXPECT_EQ(alone.status, 0);
  EXPECT_EQ(alone.out, runFabricsim(command + "3").out);
}

TEST(Failures, AreRefusedAtOnceInTooLargeANetwork) {
  const ProgramRun run = runFabricsim("failures torus:1000x1000");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("the limit is 2e+10"));
  EXPECT_LT(run.cpuSeconds, 1);
}

}  // namespace
}  // namespace fabricsim
