#pragma once

#include <optional>
#include <set>
#include <string>

#include "fabricsim/cli/folder_guard.hpp"
#include "fabricsim/cli/output_folder.hpp"
#include "fabricsim/reports/figures/output_place.hpp"
#include "fabricsim/scenarios/studies/study.hpp"

namespace fabricsim {

/// The files of one job: which they are, whether they may be written, and their way into place.
class JobFiles {
 public:
  struct Plan {
    OutputPlace place;
    StudyEntry::Output kind;
    /// The study's own files and its charts.
    FileNames names;
    /// Whether it writes a repeat file.
    bool isRecorded;
    /// The scenario that it runs, if no flag has changed that.
    std::optional<std::filesystem::path> unchangedScenario;
    FolderGuard::Intent intent;
  };

  /// `record` has the run's settings, and `inputs` are those of the whole call. Throws an
  /// InputError if the run would destroy or mix with something. It changes nothing.
  JobFiles(Plan plan, ScenarioFile record, const InputLog& inputs, const Catalog& catalog);

  /// All that it may write, apart from trials.
  const std::set<std::string>& names() const { return names_; }
  /// Null for a job without results or trials.
  const FolderGuard* guard() const { return guard_ ? &*guard_ : nullptr; }

  /// Makes the folder. With a header, the store then saves trials there.
  void claim(TrialStore& store, const std::optional<TrialHeader>& header);
  /// Where the drafts go, once the folder is claimed.
  const OutputPlace& place() const { return plan_.place; }
  void writeRecord(const std::string& text) const;
  void commit();

 private:
  std::string resultsName() const { return plan_.place.name(".csv"); }
  std::string recordName(bool ofRedrawing) const;
  bool redraws() const;
  OutputFolder::Role role(const InputLog& inputs) const;
  void keepInputs(const InputLog& inputs);

  Plan plan_;
  OutputFolder folder_;
  std::string recordName_;
  std::set<std::string> names_;
  std::optional<FolderGuard> guard_;
};

}  // namespace fabricsim
