#pragma once

#include "fabricsim/topologies/structure/structure.hpp"
#include "fabricsim/topologies/structure/switch_graph.hpp"

namespace fabricsim {

/// Narrows what is `known`: from above by METIS, and in a small network by trying every split.
/// That always ends within its budget for up to 24 switches, and often for more.
Bisection searchBisection(const SwitchGraph& graph, Bisection known = {});

}  // namespace fabricsim
