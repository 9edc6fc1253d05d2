#pragma once

#include "fabricsim/topologies/files/edge_rows.hpp"

namespace fabricsim {

// Lists in which row i holds the neighbours of vertex i, and networkx's, whose rows start with
// their vertex.

bool looksLikeAdjacency(Rows rows);
NetworkFile readAdjacency(Rows rows, const ReadSettings& settings);

}  // namespace fabricsim
