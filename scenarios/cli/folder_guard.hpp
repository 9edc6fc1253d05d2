#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "fabricsim/scenarios/cli/same_study.hpp"
#include "fabricsim/scenarios/figures/output_place.hpp"
#include "fabricsim/scenarios/trials/shard.hpp"

namespace fabricsim {

/// A file that has this run's name and is not of this study.
struct ForeignFile {
  std::filesystem::path path;
  /// What it holds, as the end of "it holds ...".
  std::string content;
};

std::filesystem::path trialFileAt(const OutputPlace& place, const std::optional<Shard>& shard);

std::optional<ForeignFile> foreignResults(const OutputPlace& place, const ScenarioFile& ours,
                                          const Catalog& catalog);
std::vector<ForeignFile> foreignTrials(const OutputPlace& place, const ScenarioFile& ours,
                                       const std::optional<Shard>& shard, const Catalog& catalog);

}  // namespace fabricsim
