#pragma once

#include <functional>
#include <span>
#include <vector>

#include "fabricsim/scenarios/studies/latency/load_settings.hpp"
#include "fabricsim/sim/load/route_bounds.hpp"

namespace fabricsim {

/// One network, router and fault rate.
struct LoadCase {
  FaultSet faultSet(const LoadSettings& settings, std::size_t index) const {
    return testbed->randomFaults.draw(faultRate, settings.faults.seed, index);
  }

  const Testbed* testbed;
  const RouterEntry* router;
  double faultRate;
  const std::vector<FaultEvent>* plannedEvents;
  /// For each fault set.
  std::vector<RouteBounds> bounds;
};

struct LoadPoint {
  const LoadCase* of;
  /// Flits per node per cycle; a trace has its own.
  double load;
};

/// Runs the latency study's trials in workers. A trial is one fault set of a case or a point.
class LoadTrials {
 public:
  using Collect = std::function<void(std::size_t point, std::size_t faultSet, const LoadResult&)>;

  LoadTrials(const LoadSettings& settings, const StudyContext& context)
      : settings_(settings), context_(context) {}

  void computeBounds(std::span<LoadCase> cases) const;
  /// `collect` gets the results in order. The points' cases must have their bounds.
  void simulate(std::span<const LoadPoint> points, const Collect& collect) const;

 private:
  RandomStream streamOf(const LoadCase& of, std::size_t faultSet) const;
  RouteBounds boundsFor(const LoadCase& of, std::size_t faultSet) const;
  LoadResult resultFor(const LoadPoint& point, std::size_t faultSet) const;

  const LoadSettings& settings_;
  const StudyContext& context_;
};

}  // namespace fabricsim
