#pragma once

#include <memory>
#include <optional>
#include <string>

#include "fabricsim/scenarios/catalog.hpp"
#include "fabricsim/scenarios/cli/call_settings.hpp"
#include "fabricsim/scenarios/figures/chart_choice.hpp"
#include "fabricsim/scenarios/figures/figure_writer.hpp"

namespace fabricsim {

/// A study with its settings, from the command line or a scenario, on its way to its files.
class Job {
 public:
  /// `scenario` is the file that it comes from, if any. Then --out is always a folder.
  explicit Job(const StudyEntry& entry, std::filesystem::path scenario = {});
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job() = default;

  const StudyEntry& entry() const { return entry_; }
  const std::filesystem::path& scenario() const { return scenario_; }
  const OptionSet& options() const { return options_; }
  const CallSettings& settings() const { return settings_; }
  /// Known once it is prepared.
  const std::optional<OutputPlace>& place() const { return place_; }

  /// Throws an InputError for whatever is wrong. It leaves no file behind.
  void prepare(const Catalog& catalog);

  /// The output folder must be there. Returns false if a figure was left unrendered for want of
  /// gnuplot or Graphviz.
  bool run(Printer& printer);

 private:
  std::optional<OutputPlace> choosePlace() const;
  std::string runName() const;
  void warnOfLeftOvers(std::filesystem::file_time_type startedAt) const;

  const StudyEntry& entry_;
  std::filesystem::path scenario_;
  std::unique_ptr<Study> study_;
  ChartChoice charts_;
  CallSettings settings_;
  std::optional<std::string> name_;
  std::optional<std::string> out_;
  /// The options that decide the results, and so are needed to repeat them.
  OptionSet repeatable_;
  OptionSet options_;
  std::optional<OutputPlace> place_;
};

}  // namespace fabricsim
