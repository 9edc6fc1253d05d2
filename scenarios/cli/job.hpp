#pragma once

#include <memory>
#include <optional>
#include <string>

#include "fabricsim/scenarios/cli/call_settings.hpp"
#include "fabricsim/scenarios/cli/folder_guard.hpp"
#include "fabricsim/scenarios/cli/shard_files.hpp"
#include "fabricsim/scenarios/figures/chart_choice.hpp"
#include "fabricsim/scenarios/trials/trial_store.hpp"

namespace fabricsim {

/// A study with its settings, from the command line or a scenario, on its way to its files.
class Job {
 public:
  explicit Job(const StudyEntry& entry);
  /// For a scenario, --out is always a folder.
  Job(const ScenarioFile& scenario, const Catalog& catalog);
  /// It takes its trials from the shards, and runs none.
  Job(const ShardSet& shards, const Catalog& catalog);
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job() = default;

  const StudyEntry& entry() const { return entry_; }
  const OptionSet& options() const { return options_; }
  const CallSettings& settings() const { return settings_; }
  /// Known once it is prepared.
  const std::optional<OutputPlace>& place() const { return place_; }
  /// Whether it adds to the report of its folder.
  bool isReported() const;
  const std::optional<FolderGuard>& guard() const { return guard_; }

  /// Throws an InputError for whatever is wrong. It leaves no file behind.
  void prepare(const Catalog& catalog);
  /// Makes the folder, and opens the file of trials. `position` is its place among the call's jobs.
  void claimFolder(std::uint32_t position);

  /// Returns false if a figure was left unrendered for want of gnuplot or Graphviz.
  bool run(Printer& printer);
  /// Once all the call's files are written, there is nothing left to resume.
  void forgetTrials() { store_.forget(); }

 private:
  Job(const StudyEntry& entry, std::optional<ScenarioFile> scenario);

  std::string runName() const;
  bool outIsFolder() const;
  std::optional<OutputPlace> choosePlace() const;
  std::string commandLine() const;
  void runStudy(Report& report, FigureWriter* figures);
  void finishFiles(Report& report, FigureWriter& figures);

  const StudyEntry& entry_;
  std::optional<ScenarioFile> scenario_;
  std::unique_ptr<Study> study_;
  ChartChoice charts_;
  CallSettings settings_;
  std::optional<std::string> name_;
  std::optional<std::string> out_;
  std::optional<Shard> shard_;
  bool overwrites_ = false;
  bool merges_ = false;
  /// The options that decide the results and the figures, and so are needed to repeat them.
  OptionSet repeatable_;
  std::vector<std::vector<std::string>> defaults_;
  OptionSet options_;

  std::optional<OutputPlace> place_;
  Provenance provenance_;
  std::optional<FolderGuard> guard_;
  TrialStore store_;
};

}  // namespace fabricsim
