#pragma once

#include <cstdio>

#include <gtest/gtest.h>

#include "fabricsim/runner/workers/worker_pool.hpp"

namespace fabricsim {

/// Runs a test's body in a forked process, the only kind that may start SimGrid.
template <typename Body>
void inChild(Body body) {
  runInWorkers(
      1, 1,
      [&](std::size_t /*trial*/) {
        body();
        std::fflush(stdout);
        return std::string(testing::Test::HasFailure() ? "failed" : "passed");
      },
      [](std::size_t /*trial*/, const std::string& verdict) {
        EXPECT_EQ(verdict, "passed") << "the child's failures are printed above";
      });
}

}  // namespace fabricsim
