#pragma once
#include <span>

#include "fabricsim/base/table/cells.hpp"

namespace fabricsim {

// Lists in which row i holds the neighbours of vertex i, and networkx's, whose rows start with
// their vertex.

bool looksLikeAdjacency(std::span<const TableRow> rows);

}  // namespace fabricsim
