#pragma once

#include <filesystem>

#include "fabricsim/sim/traffic/matrix_traffic.hpp"

namespace fabricsim {

/// Rows of source, destination and rate, or a square with a row for each source. Some rate is above
/// 0. Throws an InputError.
TrafficMatrix readMatrix(const std::filesystem::path& path, const Topology& topology);

}  // namespace fabricsim
