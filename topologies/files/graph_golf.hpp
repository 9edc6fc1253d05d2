#pragma once

#include "fabricsim/topologies/files/edge_rows.hpp"
#include "fabricsim/topologies/files/plan_builder.hpp"

namespace fabricsim {

// Graph Golf's host-switch lists: edges below a line with the numbers of hosts, switches and ports.

bool looksLikeGolf(Rows rows);
NetworkFile readGolf(Rows rows, PlanBuilder& builder);

}  // namespace fabricsim
