#pragma once

#include <filesystem>
#include <vector>

#include "fabricsim/base/units.hpp"
#include "fabricsim/faults/fault_event.hpp"

namespace fabricsim {

/// Reads rows such as 5000,fail,switch:5. Throws an InputError that names the line and the cause.
std::vector<WrittenEvent> readSchedule(const std::filesystem::path& path, const Units& units = {});

}  // namespace fabricsim
