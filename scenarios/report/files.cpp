#include "fabricsim/scenarios/report/files.hpp"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <system_error>
#include <utility>

#include <boost/locale/encoding_utf.hpp>
#include <unistd.h>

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

[[noreturn]] void rejectFolder(const std::filesystem::path& folder, std::error_code error) {
  throw InputError("cannot write in the output folder '{}': {}; choose another with --out",
                   folder.string(), error.message());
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

void checkWritable(const std::filesystem::path& folder) {
  std::filesystem::path nearest = std::filesystem::absolute(folder);
  for (std::error_code error; !std::filesystem::exists(nearest, error) && !error;) {
    nearest = nearest.parent_path();
  }
  // Permissions do not tell whether a file can be made: root passes them all.
  std::string probe = nearest / ".fabricsim-XXXXXX";
  const int descriptor = mkstemp(probe.data());
  if (descriptor < 0) {
    rejectFolder(folder, {errno, std::generic_category()});
  }
  close(descriptor);
  unlink(probe.c_str());
}

void makeFolder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) {
    rejectFolder(folder, error);
  }
}

OutputFile::OutputFile(std::filesystem::path path)
    : path_(std::move(path)),
      draft_(fmt::format("{}.{}.partial", path_.string(), getpid())),
      stream_(draft_, std::ios::binary) {
  check();
}

OutputFile::~OutputFile() {
  std::error_code ignored;
  std::filesystem::remove(draft_, ignored);
}

void OutputFile::write(std::string_view text) {
  stream_ << text;
  check();
}

void OutputFile::commit() {
  stream_.close();
  check();
  std::filesystem::rename(draft_, path_);
}

void OutputFile::check() const {
  if (!stream_) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + path_.string());
  }
}

void writeFile(const std::filesystem::path& path, std::string_view text) {
  OutputFile file(path);
  file.write(text);
  file.commit();
}

}  // namespace fabricsim
