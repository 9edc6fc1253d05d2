#include "fabricsim/cli/folder_guard.hpp"

#include "fabricsim/reports/figures/chart_kind.hpp"

namespace fabricsim {
namespace {

constexpr std::string_view shardMark = ".shard-";

}  // namespace

FolderGuard::FolderGuard(OutputPlace place, ScenarioFile ours, Intent intent,
                         const Catalog& catalog)
    : place_(std::move(place)), ours_(std::move(ours)), intent_(intent), catalog_(catalog) {
  look();
}

void FolderGuard::look() {
  foreignResults_ = findForeignResults();
  foreignTrials_ = findForeignTrials();
  if (!intent_.overwrites && (foreignResults_ || !foreignTrials_.empty())) {
    const ForeignFile& file = foreignResults_ ? *foreignResults_ : foreignTrials_.front();
    throw InputError(
        "'{}' holds {}; choose another --out or --name, or replace it with --overwrite",
        file.path.string(), file.content);
  }
}

std::filesystem::path FolderGuard::trialFileOf(const std::optional<Shard>& shard) const {
  const std::string part =
      shard ? fmt::format("{}{}-of-{}", shardMark, shard->index, shard->count) : "";
  return place_.file(part + std::string(trialFileEnding));
}

std::optional<FolderGuard::ForeignFile> FolderGuard::findForeignResults() const {
  const std::filesystem::path settings = place_.file(std::string(repeatEnding));
  const std::filesystem::path csv = place_.file(".csv");
  std::error_code ignored;
  const bool hasCsv = std::filesystem::is_regular_file(csv, ignored);
  if (!std::filesystem::exists(settings, ignored)) {
    return hasCsv ? std::optional(ForeignFile{csv, "results whose settings are unknown"})
                  : std::nullopt;
  }
  std::optional<std::string> difference;
  try {
    const ScenarioFile theirs(settings);
    // Figures that were drawn from other results cost nothing to draw again.
    if (hasCsv || theirs.study() != "plot") {
      difference = firstDifference(theirs, ours_, catalog_);
    }
  } catch (const InputError& error) {
    difference = error.what();
  }
  if (!difference) {
    return std::nullopt;
  }
  return ForeignFile{hasCsv ? csv : settings, fmt::format("another study ({})", *difference)};
}

std::vector<FolderGuard::ForeignFile> FolderGuard::findForeignTrials() const {
  std::vector<ForeignFile> foreign;
  for (const std::filesystem::path& file : filesIn(place_.folder)) {
    const std::string name = file.stem();
    const bool isShard = name.starts_with(place_.stem + std::string(shardMark));
    if (file.extension() != trialFileEnding ||
        (name != place_.stem && (!isShard || intent_.merges))) {
      continue;
    }
    try {
      if (const std::optional<std::string> content = foreignContent(file)) {
        foreign.push_back({file, *content});
      }
    } catch (const InputError& error) {
      foreign.push_back({file, fmt::format("something unknown ({})", error.what())});
    }
  }
  return foreign;
}

std::optional<std::string> FolderGuard::foreignContent(const std::filesystem::path& file) const {
  const TrialIndex index = readTrialIndex(file, 1);
  if (!index.header || (index.results.empty() && !index.header->shard)) {
    return std::nullopt;
  }
  if (const auto difference =
          firstDifference({"its settings", index.header->scenario}, ours_, catalog_)) {
    return fmt::format("the trials of another study ({})", *difference);
  }
  const std::optional<Shard>& theirs = index.header->shard;
  const bool isMisnamed = file == trialFileOf(intent_.shard) && theirs != intent_.shard;
  if (isMisnamed || (theirs && intent_.shard && theirs->count != intent_.shard->count)) {
    return theirs ? "the shard " + shards().show(*theirs) : "a run that is no shard";
  }
  return std::nullopt;
}

void FolderGuard::removeForeignTrials() const {
  for (const ForeignFile& file : foreignTrials_) {
    const TrialWriter lock(file.path);
    std::filesystem::remove(file.path);
  }
}

void FolderGuard::openTrials(TrialStore& store, const TrialHeader& header) {
  TrialWriter writer(trialFileOf(intent_.shard));
  look();
  if (std::ranges::count(foreignTrials_, writer.path(), &ForeignFile::path) > 0) {
    writer.continueAfter(0);
  }
  // The other shards of this run replace their own files, perhaps just now.
  const auto isSibling = [&](const std::string& stem) {
    return intent_.shard && stem.ends_with(fmt::format("-of-{}", intent_.shard->count));
  };
  std::erase_if(foreignTrials_, [&](const ForeignFile& file) {
    return file.path == writer.path() || isSibling(file.path.stem());
  });
  store.saveTo(std::move(writer), header);
}

std::vector<DatedFile> FolderGuard::replacedFiles(std::vector<std::string> suffixes) const {
  if (!foreignResults_) {
    return {};
  }
  std::ranges::transform(chartsOf(catalog_.studies), std::back_inserter(suffixes),
                         &ChartKind::name);
  std::vector<std::filesystem::path> files = place_.filesEnding(suffixes);
  files.push_back(place_.file(".csv"));
  return dated(files);
}

}  // namespace fabricsim
