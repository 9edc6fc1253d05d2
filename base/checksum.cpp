#include "fabricsim/base/checksum.hpp"

#include <array>
#include <fstream>

#include <boost/crc.hpp>
#include <fmt/core.h>

namespace fabricsim {

Checksum& Checksum::add(std::string_view bytes) {
  boost::crc_optimal<64, 0x42f0e1eba9ea3693, 0, 0, false, false> crc(remainder_);
  crc.process_bytes(bytes.data(), bytes.size());
  remainder_ = crc.checksum();
  return *this;
}

std::string Checksum::text() const { return fmt::format("{:016x}", remainder_); }

std::string checksumOfFile(const std::filesystem::path& path) {
  Checksum checksum;
  std::array<char, 1 << 16> chunk;
  for (std::ifstream stream(path, std::ios::binary); stream;) {
    stream.read(chunk.data(), chunk.size());
    checksum.add({chunk.data(), static_cast<std::size_t>(stream.gcount())});
  }
  return checksum.text();
}

}  // namespace fabricsim
