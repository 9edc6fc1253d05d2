#pragma once

#include <span>

#include "fabricsim/base/table/cells.hpp"
#include "fabricsim/topologies/files/plan_builder.hpp"

namespace fabricsim {

// Graph Golf's host-switch lists: edges below a line with the numbers of hosts, switches and ports.

bool looksLikeGolf(std::span<const TableRow> rows);
NetworkFile readGolf(std::span<const TableRow> rows, PlanBuilder& builder);

}  // namespace fabricsim
