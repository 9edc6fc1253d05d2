#pragma once

#include "fabricsim/topologies/graph/graph_plan.hpp"

namespace fabricsim {

/// A connected random graph in which every switch has `degree` neighbours (Singla and others).
/// Throws an InputError if there is none, or past the limits.
GraphPlan jellyfishPlan(std::int64_t switches, std::int64_t degree, std::int64_t nodesOnSwitch,
                        std::int64_t seed);

}  // namespace fabricsim
