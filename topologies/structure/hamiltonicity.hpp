#pragma once

#include <optional>

#include "fabricsim/topologies/structure/switch_graph.hpp"

namespace fabricsim {

/// Whether a cycle visits each of three or more switches once. True means that one was found, and
/// false that every path was tried. Nothing if the budget ran out first.
std::optional<bool> searchHamiltonianCycle(const SwitchGraph& graph);

}  // namespace fabricsim
