#include <filesystem>
#include <optional>

#include "fabricsim/reports/figures/chart_choice.hpp"
#include "fabricsim/reports/figures/figure_writer.hpp"
#include "fabricsim/scenarios/inputs/scenario_file.hpp"
#include "fabricsim/scenarios/studies/built_in.hpp"
#include "fabricsim/scenarios/studies/catalog.hpp"

namespace fabricsim {
namespace {

class Plot final : public Study {
 public:
  void consult(const Catalog& catalog) override {
    choice_ = ChartChoice(chartsOf(catalog.studies));
  }

  void declare(OptionSet& options) override {
    options.addPositional("results", "The CSV of a study", files_, Option::always);
    options.add("scenario",
                "Take the figures' settings from it; else from the run's own, if it is there",
                scenario_, optionally(filePath("FILE")));
    choice_.declare(figureOptions_);
    for (Option option : figureOptions_.all()) {
      option.assign = [this, name = option.name, assign = option.assign](const auto& texts) {
        assign(texts);
        given_[name] = texts;
      };
      options.add(std::move(option));
    }
  }

  void prepare(const Catalog& /*catalog*/) override {
    if (files_.size() != 1) {
      throw InputError("plot takes one CSV file, and {} are given", files_.size());
    }
    takeScenario();
    const ResultsFile& results = results_.emplace(choice_.open(files_.front()));
    if (choice_.chartsOf(results).empty()) {
      const std::string reasons = join(choice_.whyMissing(results, {}), "; ");
      throw InputError(
          "{} has nothing to draw: {}", results.name(),
          reasons.empty() ? "its columns are not those of a study with such figures" : reasons);
    }
  }

  void run(const StudyContext& context) override { choice_.drawAll(*results_, *context.figures); }

  std::string fileStem() const override {
    return files_.empty() ? "" : std::filesystem::path(files_.front()).stem().string();
  }

 private:
  void takeScenario() {
    const std::filesystem::path own =
        std::filesystem::path(files_.front()).replace_extension(repeatEnding);
    if (std::error_code ignored; !scenario_ && !std::filesystem::exists(own, ignored)) {
      return;
    }
    const ScenarioFile scenario(scenario_.value_or(own));
    for (const ScenarioFile::Setting& setting : scenario.settings()) {
      if (const Option* option = figureOptions_.find(setting.key)) {
        scenario.apply(setting, *option);
      }
    }
    overrideWithFlags(figureOptions_, given_);
  }

  std::vector<std::string> files_;
  std::optional<std::string> scenario_;
  OptionSet figureOptions_;
  GivenFlags given_;
  ChartChoice choice_{chartsOf(builtInStudies())};
  std::optional<ResultsFile> results_;
};

}  // namespace

StudyEntry plotStudy() {
  return {"plot", "Draw the figures of a study from its CSV, without simulating",
          "results/sweep.csv --figures success --size two-column --out figures",
          std::make_unique<Plot>, StudyEntry::Output::Figures};
}

}  // namespace fabricsim
