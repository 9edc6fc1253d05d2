#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "fabricsim/base/options.hpp"

namespace fabricsim {

/// A TOML file whose keys are `study` and that study's options. Its values are kept as the texts
/// that the flags would take, so both pass the same checks.
class ScenarioFile {
 public:
  /// Throws an InputError that names the file and the line.
  explicit ScenarioFile(const std::filesystem::path& path);

  const std::string& study() const { return study_; }
  /// "file:line" of the study's key.
  const std::string& studyPlace() const { return studyPlace_; }

  /// Throws an InputError for an unknown key or a bad value.
  void applyTo(const OptionSet& options) const;

 private:
  struct Setting {
    std::string key;
    std::vector<std::string> texts;
    std::uint32_t line;
  };

  std::string placeOf(std::uint32_t line) const;

  std::filesystem::path path_;
  std::string study_;
  std::string studyPlace_;
  std::vector<Setting> settings_;
};

/// A scenario that sets every option to its present value.
std::string scenarioText(const std::string& study, const OptionSet& options);

}  // namespace fabricsim
