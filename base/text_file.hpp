#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

// The one door for the files that users give us. Both readers tell the InputLog, take UTF-8 or
// what a byte-order mark declares, and give UTF-8. They throw an InputError if the file cannot be
// read or is not text.

namespace fabricsim {

std::string readTextFile(const std::filesystem::path& path, std::uintmax_t maxBytes);

/// For a file too large to hold: calls `read` with each trimmed line. Every InputError, `read`'s
/// too, gets the file's name and the line.
void readLines(const std::filesystem::path& path,
               const std::function<void(std::string_view line)>& read);

/// The first 64 KiB or so, from which to tell the format; nothing of a pipe. It is not logged.
std::string startOfText(const std::filesystem::path& path);

/// Throws an InputError if some of these bytes were not UTF-8 in their file. That does no harm in a
/// comment, but could make two names one.
void checkDecoded(std::string_view text);

}  // namespace fabricsim
