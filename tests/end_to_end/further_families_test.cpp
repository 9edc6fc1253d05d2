#include <gtest/gtest.h>

#include "tests/support/program.hpp"

namespace fabricsim {
namespace {

TEST(FurtherFamilies, HaveThePublishedSizesAndDistances) {
  const Results twisted = resultsOf("describe twisted:4x4x8 twisted:4x8x8");
  EXPECT_EQ(twisted.at(0)["diameter_hops"], 6);
  EXPECT_NEAR(twisted[0]["mean_hops"], 3.4646, 5e-5);
  EXPECT_EQ(twisted.at(1)["diameter_hops"], 6);
  EXPECT_NEAR(twisted[1]["mean_hops"], 4.3294, 5e-5);

  for (const auto& [q, degree] : {std::pair(4, 6), {5, 7}, {7, 11}, {8, 12}, {9, 13}}) {
    const Result row = resultsOf(fmt::format("describe slimfly:{}", q)).at(0);
    EXPECT_EQ(row["switches"], 2 * q * q);
    EXPECT_EQ(row["switch_links"], q * q * degree);
    EXPECT_EQ(row["diameter_hops"], 2);
  }

  const Result dragonfly = resultsOf("describe dragonfly:2,4,2,5").at(0);
  EXPECT_EQ(dragonfly["nodes"], 40);
  EXPECT_EQ(dragonfly["switches"], 20);
  EXPECT_EQ(dragonfly["switch_links"], 50);
}

TEST(FurtherFamilies, AFullXgftIsAFatTree) {
  const auto linksOf = [](const std::string& spec) {
    return runScript("$fabricsim export " + spec + " --to edges | grep -v '^#' | sort").out;
  };
  EXPECT_GT(linksOf("fattree:4,3").size(), 500);
  EXPECT_EQ(linksOf("xgft:4x4x4,1x4x4"), linksOf("fattree:4,3"));
}

TEST(FurtherFamilies, GiveEachKindOfLinkItsDelayAndRate) {
  const auto latencyOn = [](const std::string& spec) {
    return resultsOf("route " + spec + " --router usual --from 0 --to 15").at(0)["latency"];
  };
  EXPECT_EQ(latencyOn("dragonfly:2,2,2,global-delay=10"), latencyOn("dragonfly:2,2,2") + 9);
  EXPECT_EQ(latencyOn("fattree:2,4,level2-delay=5"), latencyOn("fattree:2,4") + 2 * 4);
  // Each leaf sends 12/15 of four nodes' load up one link.
  EXPECT_NEAR(resultsOf("bounds leafspine:4,1,4,link-rate=2").at(0)["throughput_bound"],
              2 * 15.0 / 48, 1e-9);
}

}  // namespace
}  // namespace fabricsim
