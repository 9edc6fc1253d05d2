#pragma once

#include <filesystem>
#include <vector>

#include "fabricsim/topologies/topology.hpp"

namespace fabricsim {

/// Reads one node on each line, by number or name, in the order of the ranks. Throws an InputError
/// that names the file and the line.
std::vector<NodeId> readPlacement(const std::filesystem::path& path, const Topology& topology);

}  // namespace fabricsim
