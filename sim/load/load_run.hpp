#pragma once

#include "fabricsim/routing/navigator.hpp"
#include "fabricsim/sim/fabric_config.hpp"
#include "fabricsim/sim/load/load_result.hpp"
#include "fabricsim/sim/traffic/workload.hpp"

namespace fabricsim {

struct LoadPlan {
  Cycle measurementEnd() const { return warmup + cycles; }
  /// The most that a second look at the backlog takes, and each of the two parts of the drain.
  Cycle patience() const;
  /// No run creates a packet this late.
  Cycle horizon() const { return measurementEnd() + 2 * patience(); }

  Cycle warmup = 0;
  Cycle cycles = 0;
  /// The slowest time scale of an unloaded run: a packet's longest latency, or a burst's period.
  Cycle settleTime = 1;
  /// The load as a share of the most that the busiest channel can carry, if that is known exactly.
  double bottleneckUse = 0;
  /// A trace ends by itself. It runs until all its packets have finished, and all that time counts
  /// as its measurement.
  bool replaysTrace = false;

  bool countsChannels = false;
  bool logsPackets = false;
};

/// Warms up, measures, judges whether the backlog keeps growing, and drains. It runs on SimGrid,
/// so only in a worker.
LoadResult runLoad(Navigator& navigator, const FabricConfig& config, Workload& workload,
                   const LoadPlan& plan);

}  // namespace fabricsim
