#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "fabricsim/runner/trials/trial_file.hpp"
#include "fabricsim/scenarios/studies/catalog.hpp"

namespace fabricsim {

struct ShardFile {
  std::filesystem::path path;
  TrialIndex index;
};

/// Each shard of one run, once and whole.
using ShardSet = std::vector<ShardFile>;

/// The runs whose shards are in the folders, or only those that are named, in the order of their
/// scenarios. Throws an InputError that names every shard that is missing, doubled, truncated or
/// foreign.
std::vector<ShardSet> gatherShards(const std::vector<std::string>& folders,
                                   const std::vector<std::string>& onlyNames,
                                   const Catalog& catalog);

}  // namespace fabricsim
