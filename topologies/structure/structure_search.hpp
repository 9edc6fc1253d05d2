#pragma once

#include <memory>

#include "fabricsim/topologies/structure/structure.hpp"
#include "fabricsim/topologies/structure/switch_graph.hpp"

namespace fabricsim {

/// By algorithms alone, each within a fixed budget of steps, so that the answer does not depend
/// on the machine's speed. The graph must have a switch.
Structure structureBySearch(const SwitchGraph& graph);

/// By formula where the family has one, and else by search.
Structure structureOf(const std::shared_ptr<const Topology>& topology);

}  // namespace fabricsim
