#include "fabricsim/scenarios/cli/job.hpp"

#include <utility>

#include <spdlog/spdlog.h>

#include "fabricsim/scenarios/cli/shell_words.hpp"
#include "fabricsim/scenarios/report/report.hpp"
#include "fabricsim/scenarios/trials/build_id.hpp"
#include "fabricsim/scenarios/trials/trial_runner.hpp"

namespace fabricsim {
namespace {

using Output = StudyEntry::Output;

std::vector<ChartKind> chartKindsOf(const StudyEntry& entry) {
  std::vector<ChartKind> kinds = chartKinds();
  std::erase_if(kinds, [&](const ChartKind& kind) { return kind.study != entry.name; });
  return kinds;
}

const StudyEntry& entryOf(const ScenarioFile& scenario, const Catalog& catalog) {
  return *withErrorPlace(scenario.studyPlace(),
                         [&] { return &catalog.studies.find(scenario.study()); });
}

}  // namespace

Job::Job(const StudyEntry& entry, std::optional<ScenarioFile> scenario)
    : entry_(entry),
      scenario_(std::move(scenario)),
      study_(entry.make()),
      charts_(chartKindsOf(entry)) {
  study_->declare(repeatable_);
  if (charts_.hasKinds()) {
    charts_.declare(repeatable_);
  }
  repeatable_.add("name", "How the names of the files written start; else like the study", name_,
                  optionally(anyText("NAME")));
  std::ranges::transform(repeatable_.all(), std::back_inserter(defaults_),
                         [](const Option& option) { return option.current(); });
  options_ = repeatable_;
  if (entry.output == Output::Drawing) {
    options_.add("out", "A .pdf, .svg, .png or .dot file; without an ending, all four", out_,
                 optionally(filePath("FILE")));
  } else if (entry.output == Output::Document) {
    options_.add("out", "The file to write; else standard output", out_,
                 optionally(filePath("FILE")));
  } else {
    options_.add("out", "Folder for the CSV, the figures, a report and what repeats the run", out_,
                 optionally(filePath("DIR")));
  }
  if (entry.output == Output::Rows || scenario_) {
    options_.addSwitch("overwrite", "Replace another study of this name in that folder",
                       overwrites_);
  }
  if (study_->savesTrials() || scenario_) {
    options_.add("shard", "Only save this part of the trials, from 0/N on, for 'merge'", shard_,
                 optionally(shards()));
  }
  settings_.declare(options_);
  if (scenario_) {
    scenario_->applyTo(options_);
  }
}

Job::Job(const StudyEntry& entry) : Job(entry, std::nullopt) {}

Job::Job(const ScenarioFile& scenario, const Catalog& catalog)
    : Job(entryOf(scenario, catalog), scenario) {}

Job::Job(const ShardSet& shards, const Catalog& catalog)
    : Job(ScenarioFile(shards.front().path, shards.front().index.header->scenario), catalog) {
  merges_ = true;
  findMovedInputs(repeatable_, shards.front().path.parent_path());
  for (const ShardFile& file : shards) {
    store_.addShard(file.path, file.index);
    if (file.index.header->build != shards.front().index.header->build) {
      spdlog::warn("{} and {} were written by different builds of the program",
                   shards.front().path.string(), file.path.string());
    }
  }
}

void Job::prepare(const Catalog& catalog) {
  name_ = runName();
  if (shard_ && !out_) {
    throw InputError("a shard needs a folder for its trials; give one with --out");
  }
  place_ = choosePlace();
  if (place_) {
    place_->check();
  }
  if (scenario_) {
    withErrorPlace(scenario_->path().string(), [&] { study_->prepare(catalog); });
  } else {
    study_->prepare(catalog);
  }

  provenance_ = {FABRICSIM_VERSION, commandLine()};
  if (place_ || (scenario_ && !scenario_->provenance().checksums.empty())) {
    provenance_.checksums = checksumsOfInputs(repeatable_);
  }
  if (const auto changed =
          scenario_ ? changedInput(scenario_->provenance().checksums, provenance_.checksums)
                    : std::nullopt) {
    if (merges_) {
      throw InputError("{} has changed since the shards ran; put it back, or run them again",
                       *changed);
    }
    spdlog::warn("{} has changed since {} was written", *changed, scenario_->path().string());
  }
  // Figures cost nothing to make again, so only results and shards are guarded.
  if (place_ && (entry_.output == Output::Rows || shard_)) {
    guard_.emplace(*place_,
                   ScenarioFile(*name_, scenarioText(entry_.name, repeatable_, provenance_)),
                   FolderGuard::Intent{shard_, overwrites_, merges_}, catalog);
  }
}

std::string Job::runName() const {
  if (name_) {
    return *name_;
  }
  if (scenario_) {
    return scenario_->path().stem();
  }
  return study_->fileStem().empty() ? entry_.name : study_->fileStem();
}

bool Job::outIsFolder() const {
  const std::filesystem::path out = out_.value_or(".");
  std::error_code ignored;
  return entry_.output == Output::Rows || entry_.output == Output::Figures || scenario_ ||
         !out.has_filename() || std::filesystem::is_directory(out, ignored);
}

std::optional<OutputPlace> Job::choosePlace() const {
  if ((entry_.output == Output::Rows || entry_.output == Output::Document) && !out_) {
    if (study_->writesFiles()) {
      throw InputError("the files asked for need a folder; give one with --out");
    }
    return std::nullopt;
  }
  const std::filesystem::path out = out_.value_or(".");
  if (outIsFolder()) {
    return OutputPlace{out, *name_, study_->fileEnding()};
  }
  return entry_.output == Output::Drawing
             ? placeOfDrawing(out)
             : OutputPlace{out.has_parent_path() ? out.parent_path() : ".", out.filename()};
}

std::string Job::commandLine() const {
  std::string line = std::string(program_invocation_short_name) + " " + entry_.name;
  for (std::size_t index = 0; index < defaults_.size(); ++index) {
    const Option& option = repeatable_.all()[index];
    if (option.current() != defaults_[index] && (option.name != "name" || name_ != entry_.name)) {
      line += shellFlag(option, portableTexts(option));
    }
  }
  return line + " --out repeated/";
}

bool Job::isReported() const {
  return out_ && outIsFolder() && entry_.output != Output::Document && !shard_;
}

void Job::claimFolder(std::uint32_t position) {
  if (!place_) {
    return;
  }
  makeFolder(place_->folder);
  if (guard_) {
    if (!merges_ && (shard_ || study_->savesTrials())) {
      guard_->openTrials(store_, {*name_, shard_, position, buildId(),
                                  scenarioText(entry_.name, repeatable_, provenance_)});
    }
    guard_->removeForeignTrials();
  }
  if (!shard_) {
    removeDrafts(place_->folder, place_->stem);
  }
}

bool Job::run(Printer& printer) {
  std::optional<FigureWriter> figures;
  if (place_) {
    figures.emplace(*place_);
  }
  Report report(printer, place_ ? std::optional(place_->file(".csv")) : std::nullopt);
  const std::vector<DatedFile> replaced =
      guard_ ? guard_->replacedFiles(entry_.fileEndings) : std::vector<DatedFile>();
  try {
    runStudy(report, figures ? &*figures : nullptr);
    if (figures && !shard_) {
      removeUnchanged(replaced);
      finishFiles(report, *figures);
    } else {
      report.finish();
    }
    store_.endShard();
  } catch (...) {
    store_.noteStop();
    throw;
  }
  return !figures || !figures->lackedProgram();
}

/// A study without trials is left to the merge.
void Job::runStudy(Report& report, FigureWriter* figures) {
  if (!shard_ || study_->savesTrials()) {
    TrialRunner trials(*name_, settings_.jobs, store_);
    study_->run({report, figures, trials, settings_.format == Format::Table});
  }
}

void Job::finishFiles(Report& report, FigureWriter& figures) {
  const std::filesystem::path redrawing = place_->file(".redrawn" + std::string(repeatEnding));
  const bool redraws =
      entry_.output != Output::Rows && std::filesystem::exists(place_->file(".csv"));
  const std::filesystem::path settings =
      redraws ? redrawing : place_->file(std::string(repeatEnding));
  if (isReported()) {
    std::filesystem::remove(redrawing);
    provenance_.notes = report.footnotes();
    writeFile(settings, scenarioText(entry_.name, repeatable_, provenance_));
  }
  report.finish();
  if (report.hasRows()) {
    spdlog::info("wrote {}.{{csv,repeat.toml}}", place_->file("").string());
    if (charts_.hasKinds()) {
      charts_.drawAll(ResultsFile(place_->file(".csv")), figures);
    }
  }
}

}  // namespace fabricsim
