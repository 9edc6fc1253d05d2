#pragma once

#include <filesystem>

#include "fabricsim/runner/workers/descriptor.hpp"

namespace fabricsim {

/// Opens the file for appending, makes it if need be, and locks it for as long as it stays open.
/// Throws an InputError, which names `shown`, if another process holds it.
Descriptor openLocked(const std::filesystem::path& path, const std::filesystem::path& shown);

}  // namespace fabricsim
