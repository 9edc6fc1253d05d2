#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace fabricsim {

/// The settings of a BookSim 2 configuration, as texts. A later one replaces an earlier.
class BooksimConfig {
 public:
  struct Setting {
    std::string value;
    /// Such as "mesh.cfg:12".
    std::string place;
    /// That of the file which sets it.
    std::filesystem::path folder;
  };

  static constexpr std::size_t maxBytes = 1 << 20;
  static constexpr std::size_t maxValueLetters = 10'000;

  /// Whether a word of a command line is a `key=value`, and so no file.
  static bool isOverride(std::string_view word);

  // Each throws an InputError that names the file and the line.
  void readFile(const std::filesystem::path& path);
  void read(std::string_view text, const std::filesystem::path& origin);
  void readOverride(const std::string& word);

  const std::map<std::string, Setting, std::less<>>& settings() const { return settings_; }

 private:
  std::map<std::string, Setting, std::less<>> settings_;
};

}  // namespace fabricsim
