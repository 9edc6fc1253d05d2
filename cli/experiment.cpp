#include "fabricsim/cli/experiment.hpp"

#include <spdlog/sinks/base_sink.h>
#include <spdlog/spdlog.h>

#include "fabricsim/cli/experiment_table.hpp"
#include "fabricsim/cli/study_setup.hpp"
#include "fabricsim/reports/figures/figure_writer.hpp"
#include "fabricsim/runner/trials/trial_runner.hpp"

namespace fabricsim {
namespace {

/// While it lives, messages that have been said are dropped. The others get the prefix; without
/// one, they count as said from then on.
class MessageFilter {
 public:
  MessageFilter(std::set<std::string>& said, std::string prefix)
      : outer_(spdlog::default_logger()) {
    auto logger = std::make_shared<spdlog::logger>(
        outer_->name(), std::make_shared<Sink>(*outer_, said, std::move(prefix)));
    logger->set_level(outer_->level());
    spdlog::set_default_logger(std::move(logger));
  }
  MessageFilter(const MessageFilter&) = delete;
  MessageFilter& operator=(const MessageFilter&) = delete;
  ~MessageFilter() { spdlog::set_default_logger(outer_); }

 private:
  class Sink final : public spdlog::sinks::base_sink<std::mutex> {
   public:
    Sink(spdlog::logger& to, std::set<std::string>& said, std::string prefix)
        : to_(to), said_(said), prefix_(std::move(prefix)) {}

   private:
    void sink_it_(const spdlog::details::log_msg& message) override {
      const std::string text(message.payload.data(), message.payload.size());
      if (prefix_.empty() ? said_.insert(text).second : !said_.contains(text)) {
        to_.log(message.level, "{}{}", prefix_, text);
      }
    }
    void flush_() override {}

    spdlog::logger& to_;
    std::set<std::string>& said_;
    std::string prefix_;
  };

  std::shared_ptr<spdlog::logger> outer_;
};

}  // namespace

Experiment::Experiment(const StudyEntry& entry, const StudySetup& whole, const Catalog& catalog)
    : entry_(entry),
      whole_(whole),
      catalog_(catalog),
      settings_(whole.variations().settings()),
      combinations_(whole.variations().combinations()) {
  std::vector<std::string> factors;
  for (const Variations::Setting& setting : settings_) {
    factors.push_back(fmt::format("{} values of {}", setting.values.size(), setting.name));
  }
  spdlog::info("{} runs for {} combinations: {}", entry.name, combinations_.size(),
               join(factors, ", "));
  const MessageFilter filter(said_, "");
  for (const Variations::Combination& combination : combinations_) {
    withErrorPlace("with " + titleOf(combination), [&] { prepared(combination); });
  }
}

void Experiment::run(const StudyContext& context,
                     const std::function<void(FigureWriter&)>& afterRun) {
  constexpr std::size_t mostRunsDrawn = 12;
  ExperimentTable table(settings_);
  for (std::size_t index = 0; index < combinations_.size(); ++index) {
    const std::string title = titleOf(combinations_[index]);
    const MessageFilter filter(said_, title + ": ");
    std::optional<FigureWriter> figures;
    if (context.figures != nullptr) {
      OutputPlace place = context.figures->place();
      place.stem += fmt::format("-run{}", index + 1);
      figures.emplace(place, title);
    }
    table.start(combinations_[index], title);
    Report report(table, std::nullopt);
    TrialRunner trials = context.trials.forPart(
        index, fmt::format("{} ({} of {})", title, index + 1, combinations_.size()));
    prepared(combinations_[index])
        ->run({report, figures ? &*figures : nullptr, trials, context.wantsExplanations()});
    report.finish();
    context.report.noteExitStatus(report.exitStatus());
    if (figures && !trials.isShard() && combinations_.size() <= mostRunsDrawn) {
      afterRun(*figures);
    }
  }
  table.giveTo(context.report);
}

std::unique_ptr<StudySetup> Experiment::prepared(const Variations::Combination& combination) const {
  auto setup = std::make_unique<StudySetup>(entry_, catalog_);
  for (const Option& option : whole_.resultOptions().all()) {
    const auto setting = std::ranges::find(settings_, option.name, &Variations::Setting::name);
    const Option& own = *setup->options().find(option.name);
    if (const std::vector<std::string> texts =
            setting != settings_.end() ? std::vector{combination[setting - settings_.begin()]}
                                       : option.current();
        texts != own.current()) {
      own.assign(texts);
    }
  }
  setup->prepare(catalog_);
  return setup;
}

std::string Experiment::titleOf(const Variations::Combination& combination) const {
  std::vector<std::string> parts;
  for (const std::string& value : combination) {
    parts.push_back(settings_[parts.size()].name + " " + value);
  }
  return join(parts, ", ");
}

}  // namespace fabricsim
