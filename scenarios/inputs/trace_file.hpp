#pragma once

#include <filesystem>

#include "fabricsim/base/units.hpp"
#include "fabricsim/sim/fabric/fabric_config.hpp"
#include "fabricsim/sim/traffic/workload.hpp"

namespace fabricsim {

/// Reads rows of cycle, source, destination and optionally flits, in any order of time. A header
/// may name the columns in another order. Throws an InputError that names the file and the line.
Trace readTrace(const std::filesystem::path& path, const Topology& topology,
                const FabricConfig& config, const Units& units = {});

}  // namespace fabricsim
