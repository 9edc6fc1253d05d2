#pragma once

#include <cstdio>

#include <gtest/gtest.h>

#include "fabricsim/scenarios/workers/worker_pool.hpp"

namespace fabricsim {

/// Runs a test's body in a forked process, the only kind that may start SimGrid.
template <typename Body>
void inChild(Body body) {
  runTrials(
      1, 1,
      [&](std::size_t /*trial*/, ByteWriter& result) {
        body();
        std::fflush(stdout);
        result.put(testing::Test::HasFailure());
      },
      [](std::size_t /*trial*/, ByteReader& result) {
        bool failed = true;
        result.get(failed);
        EXPECT_FALSE(failed) << "the child's failures are printed above";
      });
}

}  // namespace fabricsim
