#pragma once

#include <vector>

#include "fabricsim/faults/fault_event.hpp"
#include "fabricsim/sim/load/load_result.hpp"

namespace fabricsim {

/// Sorts the ends of packets into windows of equal length.
class TimeSeries {
 public:
  static constexpr Cycle maxWindows = 100'000;

  /// It passes over what lies outside `start` ... `end`, or beyond the most windows.
  TimeSeries(Cycle start, Cycle end, Cycle step, const FaultSet& faultsAtStart);

  void add(const PacketOrder& order, Outcome outcome, Cycle now);
  /// For a run that stopped at `cycle`.
  std::vector<LoadWindow> finish(Cycle cycle, const std::vector<FaultEvent>& history);

 private:
  void addDeadTime(FaultKind kind, const std::vector<FaultEvent>& history);

  Cycle start_;
  Cycle end_;
  Cycle step_;
  double deadSwitches_;
  double deadLinks_;
  std::vector<LoadWindow> windows_;
};

}  // namespace fabricsim
