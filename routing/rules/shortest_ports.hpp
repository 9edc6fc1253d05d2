#pragma once

#include "fabricsim/routing/rules/class_timetable.hpp"

namespace fabricsim {

/// For a router that knows every fault and may take any port on a shortest surviving path.
class ShortestPorts {
 public:
  explicit ShortestPorts(const FaultSet& faults);

  int classCount() const { return timetable_->classCount(); }

  /// Appends a step for each such port, in port order.
  void addSteps(const SwitchView& here, const RouteState& packet, Steps& steps) const;

 private:
  const FaultSet& faults_;
  /// By target, the hops from each switch modulo 256, which is enough to tell the nearer of two
  /// neighbours.
  IdVector<SwitchId, IdVector<SwitchId, std::uint8_t>> hops_;
  std::optional<ClassTimetable> timetable_;
};

}  // namespace fabricsim
