#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace fabricsim {

/// A file's text as UTF-8 without a byte-order mark. Throws an InputError if it cannot be read,
/// is larger than `mostBytes`, or is not text.
std::string readTextFile(const std::filesystem::path& path, std::uintmax_t mostBytes);

/// For a file too large to hold: calls `read` with each trimmed line. The file must be in UTF-8.
/// Every InputError, `read`'s too, gets the file's name and the line.
void readLines(const std::filesystem::path& path,
               const std::function<void(std::string_view line)>& read);

}  // namespace fabricsim
