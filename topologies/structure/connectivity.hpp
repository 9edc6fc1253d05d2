#pragma once

#include "fabricsim/topologies/structure/structure.hpp"
#include "fabricsim/topologies/structure/switch_graph.hpp"

namespace fabricsim {

/// Sets of switches that no link joins.
std::uint32_t componentCount(const SwitchGraph& graph);

/// The components, degrees, connectivities and colouring of a graph that has switches, by
/// Boost.Graph. The other properties are left open.
Structure connectivityOf(const SwitchGraph& graph);

}  // namespace fabricsim
