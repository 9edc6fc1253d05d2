#include <gmock/gmock.h>

#include "tests/support/program.hpp"

namespace fabricsim {
namespace {

using testing::HasSubstr;

TEST(OwnNetwork, IsAddressedAndShownByItsNames) {
  const ScratchFolder folder;
  folder.write("ring.csv", "from,to,latency\nr-a,r-b,1\nr-b,r-c,1\nr-c,=d,10\n=d,r-a,20\n");
  const Result row =
      resultsOf("route ring.csv --router optimal --from r-a --to r-c --dead-links r-a-r-b", folder)
          .at(0);
  EXPECT_EQ(row.text("path_names"), "r-a =d r-c");
  EXPECT_EQ(row["latency"], 1 + 20 + 10 + 1 + 3 * 3 + 4);
  EXPECT_THAT(runFabricsim("route ring.csv --from =d --format csv", folder).out,
              HasSubstr(",'=d,"));
  EXPECT_THAT(runFabricsim("route ring.csv --from r-aa", folder).err, HasSubstr("mean 'r-a'"));
}

TEST(OwnNetwork, KeepsItsOwnNumbers) {
  const ScratchFolder folder;
  folder.write("line", "1 2\n2 7\n");
  folder.write("trace.csv", "0,7,1\n");
  EXPECT_EQ(resultsOf("route line --from 1 --to 7", folder).at(0).text("path"), "1 2 7");
  EXPECT_EQ(resultsOf("latency line --trace trace.csv", folder).at(0)["hops"], 2);
  EXPECT_EQ(runFabricsim("route line --from 0", folder).status, 2);
}

TEST(OwnNetwork, KeepsNamesThatLookLikeFractions) {
  const ScratchFolder folder;
  folder.write("line", "0.0 0.1\n0.1 1.0\n");
  folder.write("trace.csv", "0,0.0,1.0\n");
  folder.write("wrong.csv", "0,0.0,2.0\n");
  EXPECT_EQ(resultsOf("route line --from 0.0 --to 1.0", folder).at(0).text("path_names"),
            "0.0 0.1 1.0");
  EXPECT_EQ(resultsOf("latency line --trace trace.csv", folder).at(0)["hops"], 2);
  EXPECT_THAT(runFabricsim("latency line --trace wrong.csv", folder).err,
              HasSubstr("no node '2.0'"));
}

TEST(OwnNetwork, KeepsItsHostsWhenARunIsRepeated) {
  const ScratchFolder folder;
  folder.write("sheet.csv", "gpu1,left\ncpu1,right\nleft,top\nright,top\n");
  const Result row = resultsOf("describe sheet.csv --hosts 'gpu*,cpu*' --out a", folder).at(0);
  EXPECT_EQ(row["nodes"], 2);
  EXPECT_EQ(row["switches"], 3);
  EXPECT_EQ(resultsOf("run a/describe.repeat.toml", folder).at(0).fields, row.fields);
}

TEST(OwnNetwork, SharesTrafficOverParallelLinks) {
  const ScratchFolder folder;
  const std::string single = "8 2 6\n0 8\n1 8\n2 8\n3 8\n4 9\n5 9\n6 9\n7 9\n8 9\n";
  folder.write("single", single);
  folder.write("double", single + "8 9\n");
  for (const std::string router : {"shortest", "updown"}) {
    const Results rows = resultsOf("latency single double --loads 0.1 --routers " + router, folder);
    EXPECT_NEAR(rows.at(0)["throughput_bound"], 7.0 / 16, 1e-9);
    EXPECT_NEAR(rows.at(1)["throughput_bound"], 7.0 / 8, 1e-9);
  }
}

TEST(OwnNetwork, IsReportedIfDisconnectedAndStillRuns) {
  const ScratchFolder folder;
  folder.write("halves", "0 1\n2 3\n");
  EXPECT_THAT(runFabricsim("describe halves", folder).err, HasSubstr("it has 2 parts"));
  EXPECT_EQ(resultsOf("describe halves", folder).at(0).text("mean_hops"), "");
  for (const Result& row : resultsOf("sweep halves --rates 0 --fault-sets 10", folder)) {
    EXPECT_NEAR(row["lost_partition"] / row["packets"], 2.0 / 3, 0.02);
    EXPECT_EQ(row.text("success_exact"), "");
  }
  EXPECT_NEAR(resultsOf("latency halves --loads 0.4", folder).at(0)["delivered_ratio"], 1.0 / 3,
              0.03);
}

TEST(OwnNetwork, IsFoundBesideItsScenarioAndExportedWithItsFaults) {
  const ScratchFolder folder;
  folder.write("sub/study.toml", "study = 'describe'\ntopologies = ['net.xml', 'mesh:3']");
  EXPECT_THAT(runFabricsim("run sub/study.toml", folder).err, HasSubstr("/sub/net.xml"));
  ASSERT_EQ(runFabricsim("export mesh:3x3 --dead-switches 4 --to graphml --out sub/net.xml", folder)
                .status,
            0);
  const Result ring = resultsOf("run sub/study.toml", folder).at(0);
  EXPECT_EQ(ring["switch_links"], 8);
  EXPECT_NEAR(ring["mean_hops"], 16.0 / 7, 1e-8);
  EXPECT_EQ(
      resultsOf("deadlock sub/net.xml --router updown --vcs 1", folder).at(0).text("deadlock_free"),
      "true");
  EXPECT_EQ(runFabricsim("draw sub/net.xml --out ring.svg", folder).status, 0);
  EXPECT_EQ(runScript(R"("$fabricsim" export sub/net.xml --out net.dot && nop -p net.dot)", folder)
                .status,
            0);
}

TEST(OwnNetwork, ParallelLinksShareTrafficHoweverTheHostsAreNumbered) {
  const ScratchFolder folder;
  folder.write("in-turn", "8 2 6\n0 8\n1 9\n2 8\n3 9\n4 8\n5 9\n6 8\n7 9\n8 9\n8 9\n");
  for (const Result& row :
       resultsOf("latency in-turn --loads 0.1 --routers shortest,optimal,updown", folder)) {
    EXPECT_NEAR(row["throughput_bound"], 2 / (4 * 4.0 / 7), 1e-9) << row.text("router");
  }
}

}  // namespace
}  // namespace fabricsim
