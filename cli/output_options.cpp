#include "fabricsim/cli/output_options.hpp"

namespace fabricsim {

void OutputOptions::declare(OptionSet& options, const Study& study) {
  using Output = StudyEntry::Output;
  if (kind_ == Output::Drawing) {
    options.add(
        "out",
        "The .pdf, .svg, .png or .dot file to write; a name without an ending gives all four", out_,
        optionally(filePath("FILE")));
  } else if (kind_ == Output::Document) {
    options.add("out", "The file to write; by default, the text goes to standard output", out_,
                optionally(filePath("FILE")));
  } else {
    options.add(
        "out",
        "Folder for the CSV, the figures, a report, and a scenario file that repeats the run", out_,
        optionally(filePath("DIR")));
  }
  const OptionSet::Heading heading(options, Option::Section::Output);
  options.addSwitch("overwrite",
                    "Also replace files that have been edited, or that this study did not write; "
                    "an input is never replaced",
                    overwrites_);
  if (study.savesTrials() || ofScenario_) {
    options.add(
        "shard",
        "Run only part I of N of the trials, counting from 0, and save it for 'fabricsim merge'",
        shard_, optionally(shards()));
    options.addSwitch("mix-builds",
                      "Resume or merge trials that another build of the program saved",
                      mixesBuilds_);
  }
}

bool OutputOptions::isFolder() const {
  const std::filesystem::path out = out_.value_or(".");
  std::error_code ignored;
  return kind_ == StudyEntry::Output::Rows || kind_ == StudyEntry::Output::Figures || ofScenario_ ||
         !out.has_filename() || std::filesystem::is_directory(out, ignored);
}

std::optional<OutputPlace> OutputOptions::choosePlace(const Study& study,
                                                      const std::string& runName) const {
  if (shard_ && !out_) {
    throw InputError("a shard needs a folder for its trials; give one with --out");
  }
  if ((kind_ == StudyEntry::Output::Rows || kind_ == StudyEntry::Output::Document) && !out_) {
    if (study.writesFiles()) {
      throw InputError("the files asked for need a folder; give one with --out");
    }
    return std::nullopt;
  }
  const std::filesystem::path out = out_.value_or(".");
  OutputPlace place{out, runName, study.fileEnding()};
  if (!isFolder()) {
    place = kind_ == StudyEntry::Output::Drawing
                ? placeOfDrawing(out)
                : OutputPlace{out.has_parent_path() ? out.parent_path() : ".", out.filename()};
  }
  place.check();
  return place;
}

}  // namespace fabricsim
