#include "fabricsim/scenarios/statistics/convergence.hpp"

#include <cmath>
#include <vector>

#include <gtest/gtest.h>

#include "fabricsim/base/random.hpp"

namespace fabricsim {
namespace {

/// Of 200 runs of a process whose slices correlate as given, and vary by `spread` round 100.
int convergedRuns(double correlation, double spread, double rise = 0) {
  RandomStream random(1);
  int converged = 0;
  for (int run = 0; run < 200; ++run) {
    std::vector<Group> slices;
    double level = 0;
    for (int slice = -80; slice < 80; ++slice) {
      level = correlation * level +
              std::sqrt(12 * (1 - correlation * correlation)) * (random.unit() - 0.5);
      if (slice >= 0) {
        slices.push_back({50, 50 * (100 + spread * level + rise * slice / 80)});
      }
    }
    converged += hasConverged(slices) ? 1 : 0;
  }
  return converged;
}

TEST(Convergence, HoldsForSlicesThatAreNearlyIndependent) {
  EXPECT_GE(convergedRuns(0, 5), 198);
  EXPECT_GE(convergedRuns(0.4, 5), 195);
  EXPECT_EQ(convergedRuns(0, 0), 200);
}

TEST(Convergence, FailsForLongCorrelationWideVariationOrATrend) {
  EXPECT_LE(convergedRuns(0.9, 5), 2);
  EXPECT_EQ(convergedRuns(0, 30), 0);
  // This trend adds too little correlation to fail by that.
  EXPECT_LE(convergedRuns(0, 5, 15), 30);
}

TEST(Convergence, NeedsAnObservationForEachSlice) {
  std::vector<Group> slices(80);
  slices[3] = slices[50] = {1, 20};
  EXPECT_FALSE(hasConverged(slices));
}

}  // namespace

}  // namespace fabricsim
