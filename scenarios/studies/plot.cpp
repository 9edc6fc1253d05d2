#include <filesystem>

#include "fabricsim/scenarios/figures/chart_choice.hpp"
#include "fabricsim/scenarios/figures/figure_writer.hpp"
#include "fabricsim/scenarios/studies/built_in.hpp"

namespace fabricsim {
namespace {

class Plot final : public Study {
 public:
  void declare(OptionSet& options) override {
    options.addPositional("results", "The CSV of a study", files_, true);
    choice_.declare(options);
  }

  void prepare(const Catalog& /*catalog*/) override {
    if (files_.size() != 1) {
      throw InputError("plot takes one CSV file, and {} are given", files_.size());
    }
    charts_ = choice_.chartsOf(ResultsFile(files_.front()));
    if (charts_.empty()) {
      std::vector<std::string> needs;
      for (const ChartKind& kind : chartKinds()) {
        needs.push_back(
            fmt::format("'{}' from {}, with the column {}", kind.name, kind.study, kind.mark));
      }
      throw InputError("{} holds nothing for the figures asked for; there are: {}", files_.front(),
                       join(needs, "; "));
    }
  }

  void run(const StudyContext& context) override {
    for (const NamedChart& chart : charts_) {
      context.figures->write(chart.chart, chart.name);
    }
  }

  std::string fileStem() const override {
    return files_.empty() ? "" : std::filesystem::path(files_.front()).stem().string();
  }

 private:
  std::vector<std::string> files_;
  ChartChoice choice_{chartKinds()};
  std::vector<NamedChart> charts_;
};

}  // namespace

StudyEntry plotStudy() {
  return {"plot", "Draw the figures of a study from its CSV, without simulating",
          "results/sweep.csv --out figures", std::make_unique<Plot>, StudyEntry::Output::Figures};
}

}  // namespace fabricsim
