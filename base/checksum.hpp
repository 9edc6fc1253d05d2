#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace fabricsim {

/// Sixteen hexadecimal digits: the CRC-64 of ECMA-182. It shows accidents, not forgery.
std::string checksumOf(std::string_view bytes);
std::string checksumOfFile(const std::filesystem::path& path);

}  // namespace fabricsim
