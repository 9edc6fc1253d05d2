#include "fabricsim/base/checksum.hpp"

#include <array>
#include <fstream>

#include <boost/crc.hpp>
#include <fmt/core.h>

namespace fabricsim {
namespace {

using Crc = boost::crc_optimal<64, 0x42f0e1eba9ea3693, 0, 0, false, false>;

std::string digitsOf(const Crc& crc) { return fmt::format("{:016x}", crc.checksum()); }

}  // namespace

std::string checksumOf(std::string_view bytes) {
  Crc crc;
  crc.process_bytes(bytes.data(), bytes.size());
  return digitsOf(crc);
}

std::string checksumOfFile(const std::filesystem::path& path) {
  Crc crc;
  std::array<char, 1 << 16> chunk;
  for (std::ifstream stream(path, std::ios::binary); stream;) {
    stream.read(chunk.data(), chunk.size());
    crc.process_bytes(chunk.data(), stream.gcount());
  }
  return digitsOf(crc);
}

}  // namespace fabricsim
