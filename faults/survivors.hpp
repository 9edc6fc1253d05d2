#pragma once

#include "fabricsim/faults/fault_set.hpp"
#include "fabricsim/topologies/graph/graph_plan.hpp"

namespace fabricsim {

/// The network without what is dead, and without the nodes on dead switches. Names are kept.
GraphPlan survivingPlan(const FaultSet& faults);

}  // namespace fabricsim
