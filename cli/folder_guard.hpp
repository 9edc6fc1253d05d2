#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "fabricsim/base/files.hpp"
#include "fabricsim/cli/same_study.hpp"
#include "fabricsim/reports/figures/output_place.hpp"
#include "fabricsim/runner/trials/trial_store.hpp"

namespace fabricsim {

/// Keeps a run from mixing with, or silently replacing, another study of its name in its folder.
class FolderGuard {
 public:
  struct Intent {
    std::optional<Shard> shard;
    bool overwrites;
    /// Then the folder's shards have been judged already.
    bool merges;
  };

  /// `ours` has the run's settings. Throws an InputError if another study is there and is not to be
  /// overwritten. It changes nothing.
  FolderGuard(OutputPlace place, ScenarioFile ours, Intent intent, const Catalog& catalog);

  bool meetsForeignTrials() const { return !foreignTrials_.empty(); }
  /// Throws an InputError if one is still being written.
  void removeForeignTrials() const;
  /// Locks this run's file of trials, looks at the folder again, and has the store save there.
  void openTrials(TrialStore& store, const TrialHeader& header);

  /// The figures and logs of a study that is overwritten, which must not pass for the new one's.
  std::vector<DatedFile> replacedFiles(std::vector<std::string> suffixes) const;

 private:
  struct ForeignFile {
    std::filesystem::path path;
    /// What it holds, as the end of "it holds ...".
    std::string content;
  };

  void look();
  std::optional<ForeignFile> findForeignResults() const;
  std::vector<ForeignFile> findForeignTrials() const;
  std::optional<std::string> foreignContent(const std::filesystem::path& file) const;
  std::filesystem::path trialFileOf(const std::optional<Shard>& shard) const;

  OutputPlace place_;
  ScenarioFile ours_;
  Intent intent_;
  const Catalog& catalog_;
  std::optional<ForeignFile> foreignResults_;
  std::vector<ForeignFile> foreignTrials_;
};

}  // namespace fabricsim
