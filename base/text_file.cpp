#include "fabricsim/base/text_file.hpp"

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>

#include <boost/locale/encoding_utf.hpp>

#include "fabricsim/base/error.hpp"

namespace fabricsim {
namespace {

std::string fromUtf16(std::string_view bytes, bool bigEndian) {
  std::u16string units;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    const auto low = static_cast<unsigned char>(bytes[i + (bigEndian ? 1 : 0)]);
    const auto high = static_cast<unsigned char>(bytes[i + (bigEndian ? 0 : 1)]);
    units.push_back(static_cast<char16_t>(high << 8 | low));
  }
  return boost::locale::conv::utf_to_utf<char>(units);
}

std::string decode(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    return fromUtf16(bytes.substr(2), bytes[0] == '\xfe');
  }
  return std::string(bytes.substr(bytes.starts_with("\xef\xbb\xbf") ? 3 : 0));
}

}  // namespace

std::string readTextFile(const std::filesystem::path& path, std::uintmax_t mostBytes) {
  std::ifstream stream(path, std::ios::binary);
  std::string bytes;
  std::array<char, 1 << 16> chunk;
  while (stream && bytes.size() <= mostBytes) {
    stream.read(chunk.data(), chunk.size());
    bytes.append(chunk.data(), stream.gcount());
  }
  if (bytes.size() > mostBytes) {
    throw InputError("'{}' is larger than the limit of {} MiB for such a file", path.string(),
                     mostBytes >> 20);
  }
  if (!stream.eof()) {
    const char* const cause = std::strerror(errno);
    throw InputError("cannot read '{}': {}", std::filesystem::absolute(path).string(), cause);
  }
  std::string text = decode(bytes);
  if (text.find('\0') != std::string::npos) {
    throw InputError("'{}' is not a text file; save it as plain text in UTF-8", path.string());
  }
  return text;
}

}  // namespace fabricsim
