#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace fabricsim {

/// The CRC-64 of ECMA-182. It shows accidents, not forgery.
class Checksum {
 public:
  Checksum& add(std::string_view bytes);
  /// Sixteen hexadecimal digits.
  std::string text() const;

 private:
  std::uint64_t remainder_ = 0;
};

inline std::string checksumOf(std::string_view bytes) { return Checksum().add(bytes).text(); }
std::string checksumOfFile(const std::filesystem::path& path);

}  // namespace fabricsim
