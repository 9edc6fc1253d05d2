#include "fabricsim/scenarios/inputs/scenario_file.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>
#include <toml++/toml.h>

#include "fabricsim/base/text_file.hpp"

namespace fabricsim {
namespace {

constexpr std::uintmax_t mostBytes = 1 << 20;
constexpr std::string_view studyKey = "study";

std::string scalarText(const toml::node& node) {
  if (const auto* text = node.as_string()) {
    return text->get();
  }
  if (const auto* integer = node.as_integer()) {
    return fmt::to_string(integer->get());
  }
  if (const auto* real = node.as_floating_point()) {
    return fmt::to_string(real->get());
  }
  if (const auto* truth = node.as_boolean()) {
    return fmt::to_string(truth->get());
  }
  throw InputError(
      "a value must be a string, a number, true, false or a flat list of those; a scenario has no "
      "[sections]");
}

std::vector<std::string> textsOf(const toml::node& node) {
  if (const toml::array* array = node.as_array()) {
    std::vector<std::string> texts(array->size());
    std::transform(array->begin(), array->end(), texts.begin(), scalarText);
    return texts;
  }
  return {scalarText(node)};
}

std::string tomlValue(const std::string& text) {
  if (const auto integer = toInteger(text); integer && std::to_string(*integer) == text) {
    return text;
  }
  const toml::value<std::string> value(text);
  std::ostringstream quoted;
  quoted << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
  return quoted.str();
}

}  // namespace

ScenarioFile::ScenarioFile(const std::filesystem::path& path) : path_(path) {
  toml::table table;
  try {
    table = toml::parse(readTextFile(path, mostBytes));
  } catch (const toml::parse_error& error) {
    throw InputError(R"({}: not valid TOML: {}; text needs quotes, as in rates = "0:50%:10%")",
                     placeOf(error.source().begin.line), error.description());
  }

  for (const auto& entry : table) {
    const std::string key(entry.first.str());
    const std::uint32_t line = entry.first.source().begin.line;
    withErrorPlace(placeOf(line) + ": " + key, [&] {
      const auto sameKey = [&](const Setting& other) {
        return canonicalName(other.key) == canonicalName(key);
      };
      if (const auto twin = std::ranges::find_if(settings_, sameKey); twin != settings_.end()) {
        throw InputError("it is also set on line {}; keep one", twin->line);
      }
      settings_.push_back({key, textsOf(entry.second), line});
    });
  }
  std::ranges::sort(settings_, {}, &Setting::line);

  const auto study = std::ranges::find(
      settings_, studyKey, [](const Setting& setting) { return canonicalName(setting.key); });
  if (study == settings_.end()) {
    throw InputError(R"({}: the key 'study' is missing; add a line such as study = "sweep")",
                     path.string());
  }
  study_ = join(study->texts, ",");
  studyPlace_ = placeOf(study->line);
  settings_.erase(study);
}

void ScenarioFile::applyTo(const OptionSet& options) const {
  for (Setting setting : settings_) {
    const Option* option = options.find(setting.key);
    if (option == nullptr) {
      throw InputError("{}: {}", placeOf(setting.line),
                       unknownNameMessage("key", setting.key, options.names()));
    }
    for (std::string& text : setting.texts) {
      text = option->namesFile(text) ? (path_.parent_path() / text).string() : text;
    }
    withErrorPlace(placeOf(setting.line) + ": " + setting.key,
                   [&] { option->assign(setting.texts); });
  }
}

std::string ScenarioFile::placeOf(std::uint32_t line) const {
  return fmt::format("{}:{}", path_.string(), line);
}

std::string scenarioText(const std::string& study, const OptionSet& options) {
  std::string text = fmt::format(
      "# Written by fabricsim {}. Give this file to 'fabricsim run' to repeat the run.\n{} = {}\n",
      FABRICSIM_VERSION, studyKey, tomlValue(study));
  for (const Option& option : options.all()) {
    std::vector<std::string> values = option.current();
    for (std::string& value : values) {
      value =
          tomlValue(option.namesFile(value) ? std::filesystem::absolute(value).string() : value);
    }
    if (option.form == Option::Form::Positional) {
      text += fmt::format("{} = [{}]\n", option.name, join(values, ", "));
    } else if (!values.empty()) {
      text += fmt::format("{} = {}\n", option.name, values.front());
    }
  }
  return text;
}

}  // namespace fabricsim
