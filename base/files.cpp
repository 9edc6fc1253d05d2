#include "fabricsim/base/files.hpp"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <utility>

#include <unistd.h>

#include "fabricsim/base/error.hpp"
#include "fabricsim/base/text.hpp"

namespace fabricsim {
namespace {

constexpr std::string_view draftEnding = ".partial";

[[noreturn]] void rejectFolder(const std::filesystem::path& folder, std::error_code error) {
  throw InputError("cannot write in the output folder '{}': {}; choose another with --out",
                   folder.string(), error.message());
}

}  // namespace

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

std::vector<std::filesystem::path> filesIn(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    if (entry.is_regular_file(ignored)) {
      files.push_back(entry.path());
    }
  }
  std::sort(files.begin(), files.end());
  return files;
}

void removeDrafts(const std::filesystem::path& folder, std::string_view start) {
  for (const std::filesystem::path& file : filesIn(folder)) {
    const std::string name = file.stem();
    const std::optional<std::int64_t> writer = toInteger(name.substr(name.rfind('.') + 1));
    if (file.extension() == draftEnding && name.starts_with(start) && writer > 0 &&
        kill(static_cast<pid_t>(*writer), 0) != 0 && errno == ESRCH) {
      std::filesystem::remove(file);
    }
  }
}

std::vector<DatedFile> dated(const std::vector<std::filesystem::path>& paths) {
  std::vector<DatedFile> files(paths.size());
  std::ranges::transform(paths, files.begin(), [](const std::filesystem::path& path) {
    std::error_code ignored;
    return DatedFile{path, std::filesystem::last_write_time(path, ignored)};
  });
  return files;
}

void removeUnchanged(const std::vector<DatedFile>& files) {
  for (const DatedFile& file : files) {
    if (std::error_code ignored;
        std::filesystem::last_write_time(file.path, ignored) == file.writtenAt) {
      std::filesystem::remove(file.path, ignored);
    }
  }
}

OutputFile::OutputFile(std::filesystem::path path)
    : path_(std::move(path)),
      draft_(fmt::format("{}.{}{}", path_.string(), getpid(), draftEnding)),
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

std::string firstBytes(const std::filesystem::path& path, std::size_t count) {
  std::ifstream stream(path, std::ios::binary);
  std::string bytes(count, ' ');
  bytes.resize(stream.read(bytes.data(), std::ssize(bytes)).gcount());
  return bytes;
}

void writeFile(const std::filesystem::path& path, std::string_view text) {
  OutputFile file(path);
  file.write(text);
  file.commit();
}

}  // namespace fabricsim
