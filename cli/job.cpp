#include "fabricsim/cli/job.hpp"

#include <utility>

#include <spdlog/spdlog.h>

#include "fabricsim/cli/experiment.hpp"
#include "fabricsim/cli/output_options.hpp"
#include "fabricsim/cli/run_record.hpp"
#include "fabricsim/cli/study_setup.hpp"
#include "fabricsim/reports/tables/report.hpp"
#include "fabricsim/runner/trials/build_id.hpp"
#include "fabricsim/runner/trials/progress_bar.hpp"
#include "fabricsim/runner/trials/trial_runner.hpp"

namespace fabricsim {
namespace {

const StudyEntry& entryOf(const ScenarioFile& scenario, const Catalog& catalog) {
  return *withErrorPlace(scenario.studyPlace(),
                         [&] { return &catalog.studies.find(scenario.study()); });
}

}  // namespace

Job::Job(const StudyEntry& entry, const Catalog& catalog, std::optional<ScenarioFile> scenario)
    : entry_(entry),
      scenario_(std::move(scenario)),
      setup_(std::make_unique<StudySetup>(entry, catalog)),
      output_(std::make_unique<OutputOptions>(entry.output, scenario_.has_value())),
      options_(setup_->options()) {
  output_->declare(options_, setup_->study());
  settings_.declare(options_);
  if (scenario_) {
    scenario_->applyTo(options_);
  }
}

Job::Job(const StudyEntry& entry, const Catalog& catalog) : Job(entry, catalog, std::nullopt) {}

Job::Job(const ScenarioFile& scenario, const Catalog& catalog)
    : Job(entryOf(scenario, catalog), catalog, scenario) {}

Job::Job(const ShardSet& shards, const Catalog& catalog)
    : Job(ScenarioFile(shards.front().path, shards.front().index.header->scenario), catalog) {
  merges_ = true;
  findMovedInputs(setup_->options(), shards.front().path.parent_path());
  for (const ShardFile& file : shards) {
    store_.addShard(file.path, file.index);
    if (file.index.header->build != shards.front().index.header->build) {
      spdlog::warn("{} and {} were written by different builds of the program",
                   shards.front().path.string(), file.path.string());
    }
  }
}

Job::~Job() = default;

bool Job::decidesResults(const std::string& option) const {
  return setup_->resultOptions().find(option) != nullptr;
}

bool Job::mayVary(const std::string& option) const {
  const Option* found = setup_->resultOptions().find(option);
  return found != nullptr && found->scale != Option::Scale::None &&
         entry_.output == StudyEntry::Output::Rows;
}

bool Job::isReported() const { return output_->isReported(); }

std::string Job::usualName() const {
  if (scenario_) {
    return scenario_->path().stem();
  }
  const std::string stem = setup_->study().fileStem();
  return stem.empty() ? entry_.name : stem;
}

void Job::prepare(const Catalog& catalog) {
  name_ = setup_->settleName(usualName());
  const ProgressBar progress(name_ + ": reading and checking", 0);
  place_ = output_->choosePlace(setup_->study(), name_);
  const auto prepareStudy = [&] {
    if (setup_->variations().settings().empty()) {
      setup_->prepare(catalog);
    } else {
      experiment_ = std::make_unique<Experiment>(entry_, *setup_, catalog);
    }
  };
  if (scenario_) {
    withErrorPlace(scenario_->path().string(), prepareStudy);
  } else {
    prepareStudy();
  }
  record_ = std::make_unique<RunRecord>(entry_, *setup_, scenario_, place_.has_value());
  if (const std::optional<std::string>& changed = record_->changedInput()) {
    if (merges_) {
      throw InputError("{} has changed since the shards ran; put it back, or run them again",
                       *changed);
    }
    spdlog::warn("{} has changed since {} was written", *changed, scenario_->path().string());
  }
  // Figures cost nothing to make again, so only results and shards are guarded.
  if (place_ && (entry_.output == StudyEntry::Output::Rows || output_->shard())) {
    guard_.emplace(*place_, ScenarioFile(name_, record_->text()),
                   FolderGuard::Intent{output_->shard(), output_->overwrites(), merges_}, catalog);
  }
}

void Job::claimFolder(std::uint32_t position) {
  if (!place_) {
    return;
  }
  makeFolder(place_->folder);
  if (guard_) {
    if (!merges_ && (output_->shard() || setup_->study().savesTrials())) {
      guard_->openTrials(store_, {name_, output_->shard(), position, buildId(), record_->text()});
    }
    guard_->removeForeignTrials();
  }
  if (!output_->shard()) {
    removeDrafts(place_->folder, place_->stem);
  }
}

bool Job::run(Printer& printer) {
  const ProgressBar progress(name_ + ": working", 0);
  std::optional<FigureWriter> figures;
  if (place_) {
    figures.emplace(*place_);
  }
  Report report(printer, place_ ? std::optional(place_->file(".csv")) : std::nullopt);
  const std::vector<DatedFile> replaced =
      guard_ ? guard_->replacedFiles(entry_.fileEndings) : std::vector<DatedFile>();
  try {
    // A study without trials is left to the merge.
    if (!output_->shard() || setup_->study().savesTrials()) {
      TrialRunner trials(name_, settings_.jobs, store_);
      const StudyContext context{report, figures ? &*figures : nullptr, trials,
                                 settings_.format == Format::Table};
      if (experiment_) {
        experiment_->run(context, [&](FigureWriter& own) { drawFurtherCharts(own); });
      } else {
        setup_->run(context);
      }
    }
    if (figures && !output_->shard()) {
      removeUnchanged(replaced);
      finishFiles(report, *figures);
    } else {
      report.finish();
    }
    store_.endShard();
    exitStatus_ = report.exitStatus();
  } catch (...) {
    store_.noteStop();
    throw;
  }
  return !figures || !figures->lackedProgram();
}

void Job::finishFiles(Report& report, FigureWriter& figures) {
  if (isReported()) {
    record_->write(*place_, report.footnotes(), report.mainColumns());
  }
  report.finish();
  if (report.hasRows()) {
    spdlog::info("wrote {}.{{csv,repeat.toml}}", place_->file("").string());
    if (const ChartChoice& charts = setup_->charts(); charts.hasKinds()) {
      charts.drawAll(charts.open(place_->file(".csv")), figures);
      drawFurtherCharts(figures);
    }
  }
}

void Job::drawFurtherCharts(FigureWriter& figures) const {
  if (const auto csv = figures.place().file(entry_.chartedFile);
      !entry_.chartedFile.empty() && std::filesystem::exists(csv)) {
    setup_->charts().drawAll(setup_->charts().open(csv), figures);
  }
}

}  // namespace fabricsim
