#include "fabricsim/scenarios/cli/folder_guard.hpp"

#include "fabricsim/scenarios/report/files.hpp"
#include "fabricsim/scenarios/trials/trial_file.hpp"

namespace fabricsim {
namespace {

constexpr std::string_view shardMark = ".shard-";

std::optional<std::string> foreignContent(const TrialIndex& index, const ScenarioFile& ours,
                                          const std::optional<Shard>& shard,
                                          const Catalog& catalog) {
  if (!index.header || (index.results.empty() && !index.header->shard)) {
    return std::nullopt;
  }
  if (const auto difference =
          firstDifference({"its settings", index.header->scenario}, ours, catalog)) {
    return fmt::format("the trials of another study ({})", *difference);
  }
  if (shard && index.header->shard && shard->count != index.header->shard->count) {
    return fmt::format("one of {} shards, not of {}", index.header->shard->count, shard->count);
  }
  return std::nullopt;
}

}  // namespace

std::filesystem::path trialFileAt(const OutputPlace& place, const std::optional<Shard>& shard) {
  const std::string part =
      shard ? fmt::format("{}{}-of-{}", shardMark, shard->index, shard->count) : "";
  return place.file(part + std::string(trialFileEnding));
}

std::optional<ForeignFile> foreignResults(const OutputPlace& place, const ScenarioFile& ours,
                                          const Catalog& catalog) {
  const std::filesystem::path settings = place.file(std::string(repeatEnding));
  const std::filesystem::path csv = place.file(".csv");
  std::error_code ignored;
  if (!std::filesystem::exists(settings, ignored)) {
    return std::filesystem::is_regular_file(csv, ignored)
               ? std::optional(ForeignFile{csv, "results whose settings are unknown"})
               : std::nullopt;
  }
  std::optional<std::string> difference;
  try {
    difference = firstDifference(ScenarioFile(settings), ours, catalog);
  } catch (const InputError& error) {
    difference = error.what();
  }
  if (!difference) {
    return std::nullopt;
  }
  return ForeignFile{std::filesystem::exists(csv, ignored) ? csv : settings,
                     fmt::format("another study ({})", *difference)};
}

std::vector<ForeignFile> foreignTrials(const OutputPlace& place, const ScenarioFile& ours,
                                       const std::optional<Shard>& shard, const Catalog& catalog) {
  std::vector<ForeignFile> foreign;
  for (const std::filesystem::path& file : filesIn(place.folder)) {
    const std::string name = file.stem();
    if (file.extension() != trialFileEnding ||
        (name != place.stem && !name.starts_with(place.stem + std::string(shardMark)))) {
      continue;
    }
    try {
      if (const auto content = foreignContent(readTrialIndex(file, 1), ours, shard, catalog)) {
        foreign.push_back({file, *content});
      }
    } catch (const InputError& error) {
      foreign.push_back({file, fmt::format("something unknown ({})", error.what())});
    }
  }
  return foreign;
}

}  // namespace fabricsim
