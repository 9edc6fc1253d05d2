#pragma once

#include <span>

#include "fabricsim/reports/tables/table.hpp"
#include "fabricsim/scenarios/studies/sweep/sweep_trial.hpp"

namespace fabricsim {

/// One network, router and rate of a sweep.
struct SweepPoint {
  const Testbed& testbed;
  const RouterEntry& router;
  FaultKind kind;
  double rate;
  bool drawsRoutes = false;
};

struct SweepEstimate {
  /// The point's means, intervals and exact values.
  Row row;
  /// Of the success ratio's interval; 1 if there is none.
  double successWidth;
};

/// From one tally for each fault set.
SweepEstimate sweepEstimate(const SweepPoint& point, std::span<const Tally> tallies);

}  // namespace fabricsim
