#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "fabricsim/cli/variations.hpp"
#include "fabricsim/reports/figures/chart_choice.hpp"
#include "fabricsim/scenarios/inputs/scenario_file.hpp"
#include "fabricsim/scenarios/studies/catalog.hpp"

namespace fabricsim {

/// A study with every option that decides its results and figures, and so is needed to repeat it.
class StudySetup {
 public:
  StudySetup(const StudyEntry& entry, const Catalog& catalog);
  StudySetup(const StudySetup&) = delete;
  StudySetup& operator=(const StudySetup&) = delete;
  ~StudySetup() = default;

  Study& study() const { return *study_; }
  const ChartChoice& charts() const { return charts_; }
  /// The study's own and its routers'.
  const OptionSet& resultOptions() const { return resultOptions_; }
  const Variations& variations() const { return variations_; }

  /// Those, the figures' and the name.
  const OptionSet& options() const { return options_; }

  /// Settles how the run's files are named; `usual` holds unless the user has given a name.
  const std::string& settleName(const std::string& usual) {
    return *(name_ = name_.value_or(usual));
  }

  /// Prepares the study, with routers that have their options. Throws an InputError.
  void prepare(const Catalog& catalog);

  void run(const StudyContext& context);

  /// One that gives the same settings.
  std::string commandLine() const;

 private:
  void declareRouterOptions();
  void warnOfIdleRouterOptions() const;
  void warnOfOverriddenSlowLinks() const;
  bool isAtDefault(const Option& option) const {
    return option.current() == defaults_.at(option.name);
  }

  std::string studyName_;
  std::unique_ptr<Study> study_;
  OptionsOfEntries routerOptions_;
  ChartChoice charts_;
  std::optional<std::string> name_;

  std::shared_ptr<UnitSettings> units_;
  Variations variations_;
  OptionSet resultOptions_;
  OptionSet options_;
  std::map<std::string, std::vector<std::string>> defaults_;
  /// The study keeps pointers into it.
  std::optional<Catalog> catalog_;
};

}  // namespace fabricsim
