#include "fabricsim/cli/run_record.hpp"

#include "fabricsim/base/files.hpp"
#include "fabricsim/cli/same_study.hpp"

namespace fabricsim {

RunRecord::RunRecord(const StudyEntry& entry, const StudySetup& setup,
                     const std::optional<ScenarioFile>& source, bool isKept)
    : entry_(entry), setup_(setup), provenance_{FABRICSIM_VERSION, setup.commandLine()} {
  const std::vector<std::string> before =
      source ? source->provenance().checksums : std::vector<std::string>();
  if (isKept || !before.empty()) {
    provenance_.checksums = checksumsOfInputs(setup.options());
  }
  changedInput_ = fabricsim::changedInput(before, provenance_.checksums);
}

void RunRecord::write(const OutputPlace& place, std::vector<std::string> notes,
                      std::vector<std::string> mainColumns) {
  provenance_.mainColumns = std::move(mainColumns);
  provenance_.notes = std::move(notes);
  // A figure that is drawn again beside its results must not replace their record.
  const std::filesystem::path redrawn = place.file(".redrawn" + std::string(repeatEnding));
  const bool redraws =
      entry_.output != StudyEntry::Output::Rows && std::filesystem::exists(place.file(".csv"));
  std::filesystem::remove(redrawn);
  writeFile(redraws ? redrawn : place.file(std::string(repeatEnding)), text());
}

}  // namespace fabricsim
