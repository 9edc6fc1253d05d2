#pragma once

#include "fabricsim/sim/programs/lattice/lattice_plan.hpp"

namespace fabricsim {

/// Which of the machine's nodes holds each place of a plan's node grid. Places are numbered with
/// axis 0 fastest. Folded axes follow a Hamiltonian cycle, or a path where there is none.
class Placement {
 public:
  Placement(LatticePlan plan, const MachineShape& machine);

  const LatticePlan& plan() const { return plan_; }
  int size() const { return static_cast<int>(nodeAt_.size()); }
  int nodeAt(int place) const { return nodeAt_[place]; }
  int placeOf(int node) const { return placeOf_[node]; }
  /// The node one step from `node` along a lattice axis, periodically.
  int neighbourOf(int node, int axis, int direction) const;

 private:
  LatticePlan plan_;
  std::vector<int> nodeAt_;
  std::vector<int> placeOf_;
};

}  // namespace fabricsim
