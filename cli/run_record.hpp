#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fabricsim/base/input_log.hpp"
#include "fabricsim/cli/study_setup.hpp"
#include "fabricsim/scenarios/inputs/scenario_file.hpp"

namespace fabricsim {

/// What is written down of a run, so that it can be repeated and told from any other.
class RunRecord {
 public:
  /// Of a study that has been prepared while `inputs` listened.
  RunRecord(const StudyEntry& entry, const StudySetup& setup, const InputLog& inputs);

  /// The name of an input file whose content is not what `source` says. The files at the paths
  /// `exempt` stand in for those of `source`, and are not compared.
  std::optional<std::string> changedInput(const ScenarioFile& source,
                                          const std::vector<std::filesystem::path>& exempt) const;
  /// As a scenario, with the notes that stand below the results.
  std::string text(std::vector<std::string> notes = {},
                   std::vector<std::string> mainColumns = {}) const;

 private:
  const StudyEntry& entry_;
  const StudySetup& setup_;
  std::vector<InputFile> inputs_;
};

/// The names of the runs whose records are in the folder.
std::vector<std::string> studiesIn(const std::filesystem::path& folder);
/// Reads the record of an earlier run, without making it an input of this one.
ScenarioFile readRecord(const std::filesystem::path& path);

}  // namespace fabricsim
