#pragma once

#include <span>

#include "fabricsim/scenarios/report/table.hpp"
#include "fabricsim/scenarios/studies/sweep/sweep_trial.hpp"

namespace fabricsim {

/// One network, router and rate of a sweep.
struct SweepPoint {
  const Testbed& testbed;
  const RouterEntry& router;
  FaultKind kind;
  double rate;
};

/// The point's estimates, intervals and exact values, from one tally for each fault set.
Row sweepRow(const SweepPoint& point, std::span<const Tally> tallies);

}  // namespace fabricsim
