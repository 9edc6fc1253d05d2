#pragma once

#include <optional>

#include "fabricsim/topologies/structure/switch_graph.hpp"

namespace fabricsim {

/// Whether some automorphism takes switch 0 to each of the others. Each one is found and checked,
/// or ruled out. Nothing if the budget ran out first.
std::optional<bool> searchVertexSymmetry(const SwitchGraph& graph);

}  // namespace fabricsim
