#pragma once

#include <cstdint>
#include <vector>

#include "fabricsim/topologies/graph.hpp"

// Both throw an InputError for a size below 1, or past the limits.

namespace fabricsim {

/// a h + 1 groups of a fully connected switches, each with p nodes and h global links, so that one
/// link joins every two groups.
GraphPlan dragonflyPlan(std::int64_t p, std::int64_t a, std::int64_t h);

/// A grid in which every two switches that differ on one axis are joined.
GraphPlan hyperXPlan(const std::vector<std::int64_t>& sides, std::int64_t nodesOnSwitch);

}  // namespace fabricsim
