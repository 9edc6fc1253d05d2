#pragma once

#include <optional>
#include <string>

#include "fabricsim/reports/figures/output_place.hpp"
#include "fabricsim/runner/trials/shard.hpp"
#include "fabricsim/scenarios/studies/study.hpp"

namespace fabricsim {

/// Where a job's files go: --out, --overwrite, --shard and --mix-builds.
class OutputOptions {
 public:
  /// For a scenario, --out is always a folder.
  OutputOptions(StudyEntry::Output kind, bool ofScenario) : kind_(kind), ofScenario_(ofScenario) {}

  void declare(OptionSet& options, const Study& study);

  bool overwrites() const { return overwrites_; }
  bool mixesBuilds() const { return mixesBuilds_; }
  const std::optional<Shard>& shard() const { return shard_; }
  /// Whether the job adds to the report of its folder.
  bool isReported() const {
    return out_ && isFolder() && kind_ != StudyEntry::Output::Document && !shard_;
  }

  /// Nothing if all goes to standard output. Throws an InputError if no file can be written there.
  std::optional<OutputPlace> choosePlace(const Study& study, const std::string& runName) const;

 private:
  bool isFolder() const;

  StudyEntry::Output kind_;
  bool ofScenario_;
  std::optional<std::string> out_;
  std::optional<Shard> shard_;
  bool overwrites_ = false;
  bool mixesBuilds_ = false;
};

}  // namespace fabricsim
