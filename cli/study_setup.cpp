#include "fabricsim/cli/study_setup.hpp"

#include <cerrno>

#include <spdlog/spdlog.h>

#include "fabricsim/cli/shell_words.hpp"

namespace fabricsim {
namespace {

const Option* routerOptionIn(const OptionSet& options) {
  const Option* several = options.find("routers");
  return several != nullptr ? several : options.find("router");
}

}  // namespace

StudySetup::StudySetup(const StudyEntry& entry, const Catalog& catalog)
    : studyName_(entry.name), study_(entry.make()), charts_(entry.charts) {
  study_->consult(catalog);
  study_->declare(resultOptions_);
  if (routerOptionIn(resultOptions_) != nullptr) {
    for (const RouterEntry& router : catalog.routers.entries()) {
      routerOptions_.emplace(router.name, router.options).first->second.declare(resultOptions_);
    }
  }
  options_ = resultOptions_;
  if (charts_.hasKinds()) {
    charts_.declare(options_);
  }
  options_.add("name", "How the names of the files written start; else like the study", name_,
               optionally(anyText("NAME")));
  for (const Option& option : options_.all()) {
    if (!defaults_.emplace(option.name, option.current()).second) {
      throw std::invalid_argument(
          fmt::format("the option '{}' of {} is declared twice", option.name, entry.name));
    }
  }
}

void StudySetup::prepare(const Catalog& catalog) {
  catalog_ = catalog;
  for (auto& [router, options] : routerOptions_) {
    catalog_->routers.optionsOf(router) = options;
    OptionSet own;
    options.declare(own);
    warnOfIdleRouterOptions(router, own);
  }
  study_->prepare(*catalog_);
}

void StudySetup::warnOfIdleRouterOptions(const std::string& router,
                                         const OptionSet& options) const {
  const std::vector<std::string> chosen =
      split(join(routerOptionIn(options_)->current(), ","), ',');
  for (const Option& option : options.all()) {
    if (!isAtDefault(option) &&
        std::ranges::count(chosen, canonicalName(router), canonicalName) == 0) {
      spdlog::warn("--{} has no effect without the router {}", option.name, router);
    }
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
