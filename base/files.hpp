#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

namespace fabricsim {

/// Throws an InputError unless files can be written in the folder, or it can be made. It leaves
/// nothing behind.
void checkWritable(const std::filesystem::path& folder);

/// Makes the folder if need be. Throws an InputError if it cannot.
void makeFolder(const std::filesystem::path& folder);

/// The plain files, by name; none if there is no such folder.
std::vector<std::filesystem::path> filesIn(const std::filesystem::path& folder);

/// Removes what OutputFiles of killed runs have left, of the files whose names start so.
void removeDrafts(const std::filesystem::path& folder, std::string_view start);

struct DatedFile {
  std::filesystem::path path;
  std::filesystem::file_time_type writtenAt;
};

std::vector<DatedFile> dated(const std::vector<std::filesystem::path>& paths);
/// Removes those that have not been written since they were dated.
void removeUnchanged(const std::vector<DatedFile>& files);

/// A file that takes its name only once it is whole, so a failed run destroys no earlier result.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view text);
  void commit();

 private:
  void check() const;

  std::filesystem::path path_;
  std::filesystem::path draft_;
  std::ofstream stream_;
};

/// Up to `count` of them; none if the file cannot be read.
std::string firstBytes(const std::filesystem::path& path, std::size_t count);

void writeFile(const std::filesystem::path& path, std::string_view text);

}  // namespace fabricsim
