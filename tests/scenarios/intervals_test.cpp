#include "fabricsim/scenarios/statistics/intervals.hpp"

#include <cmath>
#include <vector>

#include <gtest/gtest.h>

namespace fabricsim {
namespace {

double chanceOfAtMost(int successes, int trials, double chance) {
  double term = std::pow(1 - chance, trials);
  double sum = term;
  for (int count = 1; count <= successes; ++count) {
    term *= (trials - count + 1.0) / count * chance / (1 - chance);
    sum += term;
  }
  return sum;
}

TEST(Intervals, BinomialEndsLeaveTwoAndAHalfPercentEach) {
  const Interval interval = binomialInterval(40, 7);
  EXPECT_NEAR(chanceOfAtMost(7, 40, interval.high), 0.025, 1e-9);
  EXPECT_NEAR(chanceOfAtMost(6, 40, interval.low), 0.975, 1e-9);
}

TEST(Intervals, AllOrNothingGroupsCountAsOneTrialEach) {
  std::vector<Group> groups(20, {1000, 0});
  std::fill_n(groups.begin(), 5, Group{1000, 1000});
  EXPECT_NEAR(shareInterval(groups).value().low, binomialInterval(20, 5).low, 1e-12);
}

TEST(Intervals, NearlyEqualGroupsCountNoMoreTrialsThanTheyHold) {
  std::vector<Group> groups(20, {100, 30});
  groups[0].sum = 31;
  EXPECT_NEAR(shareInterval(groups).value().high, binomialInterval(2000, 601).high, 1e-9);
}

TEST(Intervals, TwoGroupsThatTieByChanceDoNotLookCertain) {
  EXPECT_GT(shareInterval(std::vector<Group>(2, {10, 1})).value().high, 0.8);
}

TEST(Intervals, AMeanOfLargeGroupsHasStudentsInterval) {
  const std::vector<Group> groups{{1e9, 4e9}, {1e9, 5e9}, {0, 0}, {1e9, 6e9}};
  const Interval interval = meanInterval(groups, {0, 10}).value();
  EXPECT_NEAR(interval.high, 5 + 4.302653 / std::sqrt(3), 1e-5);
  EXPECT_NEAR(interval.low, 5 - 4.302653 / std::sqrt(3), 1e-5);
}

TEST(Intervals, AFewEqualValuesDoNotLookCertain) {
  const Interval interval = meanInterval(std::vector<Group>(10, {1, 2}), {2, 10}).value();
  EXPECT_EQ(interval.low, 2);
  EXPECT_GT(interval.high, 4);
}

TEST(Intervals, OneGroupGivesNone) {
  const std::vector<Group> one{{100, 50}};
  EXPECT_FALSE(shareInterval(one));
  EXPECT_FALSE(meanInterval(one, {0, 1}));
}

}  // namespace
}  // namespace fabricsim
