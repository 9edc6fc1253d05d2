#include "fabricsim/cli/study_setup.hpp"

#include <cerrno>

#include <spdlog/spdlog.h>

#include "fabricsim/cli/shell_words.hpp"
#include "fabricsim/reports/tables/report.hpp"
#include "fabricsim/scenarios/options/network_options.hpp"
#include "fabricsim/scenarios/options/unit_settings.hpp"

namespace fabricsim {
namespace {

const Option* routerOptionIn(const OptionSet& options) {
  const Option* several = options.find("routers");
  return several != nullptr ? several : options.find("router");
}

}  // namespace

StudySetup::StudySetup(const StudyEntry& entry, const Catalog& catalog)
    : studyName_(entry.name),
      study_(entry.make()),
      charts_(entry.charts),
      units_(std::make_shared<UnitSettings>()) {
  study_->consult(catalog);
  study_->declare(resultOptions_);
  if (routerOptionIn(resultOptions_) != nullptr) {
    declareRouterOptions(catalog.routers);
  }
  units_->adopt(resultOptions_);
  if (entry.output == StudyEntry::Output::Rows) {
    for (const OptionSet narrow = std::exchange(resultOptions_, {});
         const Option& option : narrow.all()) {
      resultOptions_.add(variations_.widened(option));
    }
  }
  options_ = resultOptions_;
  if (charts_.hasKinds()) {
    charts_.declare(options_);
  }
  const OptionSet::Heading heading(options_, Option::Section::Output);
  options_.add("name",
               "The start of the name of each file that is written; by default, the name of the "
               "study or scenario",
               name_, optionally(anyText("NAME")));
  for (const Option& option : options_.all()) {
    if (!defaults_.emplace(option.name, option.current()).second) {
      throw std::invalid_argument(
          fmt::format("the option '{}' of {} is declared twice", option.name, entry.name));
    }
  }
}

/// Routers that declare an option of the same name share its flag.
void StudySetup::declareRouterOptions(const RouterRegistry& routers) {
  std::map<std::string, Option> shared;
  for (const RouterEntry& router : routers.entries()) {
    OptionSet own;
    routerOptions_.emplace(router.name, router.options).first->second.declare(own);
    for (const Option& option : own.all()) {
      routersOfOption_[option.name].push_back(router.name);
      if (const auto [first, isNew] = shared.emplace(option.name, option); !isNew) {
        first->second.assign = [others = first->second.assign,
                                assign = option.assign](const auto& texts) {
          others(texts);
          assign(texts);
        };
      }
    }
  }
  const OptionSet::Heading heading(resultOptions_, Option::Section::Routers);
  for (const auto& [name, option] : shared) {
    resultOptions_.add(option);
  }
}

void StudySetup::prepare(const Catalog& catalog) {
  catalog_ = catalog;
  for (const auto& [router, options] : routerOptions_) {
    catalog_->routers.optionsOf(router) = options;
  }
  warnOfIdleRouterOptions();
  warnOfOverriddenSlowLinks();
  catalog_->units = units_;
  // Otherwise the networks settle them, as they are read.
  if (!NetworkOptions::areAmong(resultOptions_)) {
    units_->settle(std::nullopt, false);
  }
  study_->prepare(*catalog_);
}

void StudySetup::run(const StudyContext& context) {
  context.report.showUnits(realUnitsOf(*catalog_));
  study_->run(context);
}

void StudySetup::warnOfIdleRouterOptions() const {
  const Option* own = options_.find("network-routers");
  const Option* deciding = own != nullptr && !isAtDefault(*own) ? own : routerOptionIn(options_);
  for (const auto& [name, routers] : routersOfOption_) {
    const std::vector<std::string> chosen = split(join(deciding->current(), ","), ',');
    if (!isAtDefault(*options_.find(name)) &&
        std::ranges::find_first_of(chosen, routers, {}, canonicalName, canonicalName) ==
            chosen.end()) {
      spdlog::warn("--{} has no effect without the router {}", name, join(routers, " or "));
    }
  }
}

/// The two options belong to different parts of a study, which meet only here.
void StudySetup::warnOfOverriddenSlowLinks() const {
  if (const Option* width = options_.find("node-link-width");
      width != nullptr && !isAtDefault(*width) && NetworkOptions::slowDownLinks(options_)) {
    spdlog::warn(
        "--node-link-width sets the rate of every link between a node and its switch, so "
        "--slow-links has no effect on those links");
  }
}

std::string StudySetup::commandLine() const {
  std::string line = std::string(program_invocation_short_name) + " " + studyName_;
  for (const Option& option : options_.all()) {
    if (!isAtDefault(option) && (option.name != "name" || name_ != studyName_)) {
      line += shellFlag(option, portableTexts(option));
    }
  }
  return line + " --out repeated/";
}

}  // namespace fabricsim
