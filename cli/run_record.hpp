#pragma once

#include <string>
#include <vector>

#include "fabricsim/cli/study_setup.hpp"
#include "fabricsim/reports/figures/output_place.hpp"

namespace fabricsim {

/// What is written down of a run, so that it can be repeated and told from any other.
class RunRecord {
 public:
  /// Of a study that has been prepared. Checksums take time, so it makes them only if they are kept
  /// in files, or `source` has some to compare with.
  RunRecord(const StudyEntry& entry, const StudySetup& setup,
            const std::optional<ScenarioFile>& source, bool isKept);

  /// The name of an input file whose content is not what `source` says.
  const std::optional<std::string>& changedInput() const { return changedInput_; }

  /// As a scenario.
  std::string text() const { return scenarioText(entry_.name, setup_.options(), provenance_); }

  /// Writes the repeat file, with the notes that stand below the results.
  void write(const OutputPlace& place, std::vector<std::string> notes,
             std::vector<std::string> mainColumns);

 private:
  const StudyEntry& entry_;
  const StudySetup& setup_;
  Provenance provenance_;
  std::optional<std::string> changedInput_;
};

}  // namespace fabricsim
