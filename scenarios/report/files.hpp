#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace fabricsim {

/// Throws an InputError unless files can be written in the folder, or it can be made. It leaves
/// nothing behind.
void checkWritable(const std::filesystem::path& folder);

/// Makes the folder if need be. Throws an InputError if it cannot.
void makeFolder(const std::filesystem::path& folder);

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

void writeFile(const std::filesystem::path& path, std::string_view text);

}  // namespace fabricsim
