#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "fabricsim/base/value_kinds.hpp"
#include "fabricsim/topologies/topology.hpp"

// The switches that fail together. Each throws an InputError, also for a network of another kind.

namespace fabricsim {

/// Of a grid: "3x2@1,4" is 3 by 2 switches, from the one at [1,4] upwards on each axis.
std::vector<SwitchId> blockNamed(std::string_view text, const Topology& topology);
/// Of a tree: "2" is level 2 in every group, and "2@1" only in group 1.
std::vector<SwitchId> levelNamed(std::string_view text, const Topology& topology);
/// Of a tree: a switch, and all that lie below it.
std::vector<SwitchId> subtreeNamed(std::string_view text, const Topology& topology);

/// Blocks separated by commas, though their coordinates have commas too.
ValueKind<std::vector<std::string>> blockList();

}  // namespace fabricsim
