#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace fabricsim {

/// A file's text as UTF-8 without a byte-order mark. Throws an InputError if it cannot be read,
/// is larger than `mostBytes`, or is not text.
std::string readTextFile(const std::filesystem::path& path, std::uintmax_t mostBytes);

}  // namespace fabricsim
