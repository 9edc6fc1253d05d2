#pragma once

#include <filesystem>
#include <vector>

#include "fabricsim/topologies/topology.hpp"

namespace fabricsim {

/// Reads a list of nodes, an MPI host file, or a table of rank and node. Throws an InputError
/// that names the file and the line.
std::vector<NodeId> readPlacement(const std::filesystem::path& path, const Topology& topology);

}  // namespace fabricsim
