#include "fabricsim/base/text_file.hpp"

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>

#include <boost/locale/encoding_utf.hpp>

#include "fabricsim/base/error.hpp"
#include "fabricsim/base/text.hpp"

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

void checkReadToEnd(const std::ifstream& stream, const std::filesystem::path& path) {
  if (!stream.eof()) {
    const char* const cause = std::strerror(errno);
    throw InputError("cannot read '{}': {}", std::filesystem::absolute(path).string(), cause);
  }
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
  checkReadToEnd(stream, path);
  std::string text = decode(bytes);
  if (text.find('\0') != std::string::npos) {
    throw InputError("'{}' is not a text file; save it as plain text in UTF-8", path.string());
  }
  return text;
}

void readLines(const std::filesystem::path& path,
               const std::function<void(std::string_view line)>& read) {
  std::ifstream stream(path, std::ios::binary);
  std::string line;
  for (std::int64_t number = 1; std::getline(stream, line); ++number) {
    try {
      const std::string_view text = trim(line);
      if (text.find('\0') != std::string::npos || text.find('\r') != std::string::npos) {
        throw InputError("it is not plain text; save it in UTF-8, with LF or CRLF line ends");
      }
      read(text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0));
    } catch (const InputError& error) {
      throw InputError("{}: line {}: {}", path.string(), number, error.what());
    }
  }
  checkReadToEnd(stream, path);
}

}  // namespace fabricsim
