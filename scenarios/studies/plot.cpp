#include <filesystem>
#include <optional>

#include "fabricsim/scenarios/figures/chart_choice.hpp"
#include "fabricsim/scenarios/figures/figure_writer.hpp"
#include "fabricsim/scenarios/studies/built_in.hpp"

namespace fabricsim {
namespace {

class Plot final : public Study {
 public:
  void declare(OptionSet& options) override {
    options.addPositional("results", "The CSV of a study", files_, Option::always);
    choice_.declare(options);
  }

  void prepare(const Catalog& /*catalog*/) override {
    if (files_.size() != 1) {
      throw InputError("plot takes one CSV file, and {} are given", files_.size());
    }
    const ResultsFile& results = results_.emplace(files_.front());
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
  std::vector<std::string> files_;
  ChartChoice choice_{chartKinds()};
  std::optional<ResultsFile> results_;
};

}  // namespace

StudyEntry plotStudy() {
  return {"plot", "Draw the figures of a study from its CSV, without simulating",
          "results/sweep.csv --out figures", std::make_unique<Plot>, StudyEntry::Output::Figures};
}

}  // namespace fabricsim
