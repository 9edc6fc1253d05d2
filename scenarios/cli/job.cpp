#include "fabricsim/scenarios/cli/job.hpp"

#include <utility>

#include <spdlog/spdlog.h>

#include "fabricsim/scenarios/inputs/scenario_file.hpp"
#include "fabricsim/scenarios/report/report.hpp"

namespace fabricsim {
namespace {

std::vector<ChartKind> chartKindsOf(const StudyEntry& entry) {
  std::vector<ChartKind> kinds = chartKinds();
  std::erase_if(kinds, [&](const ChartKind& kind) { return kind.study != entry.name; });
  return kinds;
}

}  // namespace

Job::Job(const StudyEntry& entry, std::filesystem::path scenario)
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
  options_ = repeatable_;
  if (entry.output == StudyEntry::Output::Drawing) {
    options_.add("out", "A .pdf, .svg, .png or .dot file; without an ending, all four", out_,
                 optionally(filePath("FILE")));
  } else if (entry.output == StudyEntry::Output::Document) {
    options_.add("out", "The file to write; else standard output", out_,
                 optionally(filePath("FILE")));
  } else {
    options_.add("out", "Folder for the CSV, the figures and a scenario that repeats the run", out_,
                 optionally(filePath("DIR")));
  }
  settings_.declare(options_);
}

void Job::prepare(const Catalog& catalog) {
  name_ = runName();
  place_ = choosePlace();
  if (place_) {
    place_->check();
  }
  study_->prepare(catalog);
}

std::string Job::runName() const {
  if (name_) {
    return *name_;
  }
  if (!scenario_.empty()) {
    return scenario_.stem();
  }
  return study_->fileStem().empty() ? entry_.name : study_->fileStem();
}

std::optional<OutputPlace> Job::choosePlace() const {
  using Output = StudyEntry::Output;
  if ((entry_.output == Output::Rows || entry_.output == Output::Document) && !out_) {
    if (study_->writesFiles()) {
      throw InputError("the files asked for need a folder; give one with --out");
    }
    return std::nullopt;
  }
  const std::filesystem::path out = out_.value_or(".");
  std::error_code ignored;
  const bool namesFile =
      scenario_.empty() && out.has_filename() && !std::filesystem::is_directory(out, ignored);
  if (entry_.output == Output::Drawing && namesFile) {
    return placeOfDrawing(out);
  }
  if (entry_.output == Output::Document && namesFile) {
    return OutputPlace{out.has_parent_path() ? out.parent_path() : ".", out.filename()};
  }
  return OutputPlace{out, *name_, study_->fileEnding()};
}

void Job::warnOfLeftOvers(std::filesystem::file_time_type startedAt) const {
  std::vector<std::string> endings = entry_.fileEndings;
  for (const ChartKind& kind : chartKindsOf(entry_)) {
    endings.push_back(kind.name);
  }
  if (const auto names = place_->leftOvers(endings, startedAt); !names.empty()) {
    spdlog::warn("these files in {} are from an earlier run, and do not show these results: {}",
                 place_->folder.string(), join(names, " "));
  }
}

bool Job::run(Printer& printer) {
  std::optional<FigureWriter> figures;
  if (place_) {
    figures.emplace(*place_);
  }
  // A file's time comes from a clock that may lag a few milliseconds.
  const auto startedAt =
      std::filesystem::file_time_type::clock::now() - std::chrono::milliseconds(20);
  Report report(printer, place_ ? std::optional(place_->file(".csv")) : std::nullopt);
  study_->run({.report = report,
               .figures = figures ? &*figures : nullptr,
               .jobs = settings_.jobs,
               .tellsStories = settings_.format == Format::Table,
               .name = *name_});
  if (report.finish()) {
    writeFile(place_->file(".repeat.toml"), scenarioText(entry_.name, repeatable_));
    spdlog::info("wrote {}.{{csv,repeat.toml}}", place_->file("").string());
    if (charts_.hasKinds()) {
      charts_.drawAll(ResultsFile(place_->file(".csv")), *figures);
    }
    warnOfLeftOvers(startedAt);
  }
  return !figures || !figures->lackedProgram();
}

}  // namespace fabricsim
