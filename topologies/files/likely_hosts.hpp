#pragma once

#include <string>
#include <unordered_set>

#include "fabricsim/topologies/graph/graph_plan.hpp"

namespace fabricsim {

/// For a file that leaves it open which vertices are hosts. Throws an InputError that asks for
/// --hosts if the names of its switches suggest that some are hosts. The file itself says that
/// `statedSwitches` are switches.
void rejectLikelyHosts(const GraphPlan& plan,
                       const std::unordered_set<std::string>& statedSwitches);

}  // namespace fabricsim
