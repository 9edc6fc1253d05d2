#include "fabricsim/scenarios/inputs/shipped_scenarios.hpp"

namespace fabricsim {

std::string ShippedScenario::summary() const {
  const std::string comment = replaceAll(text, "\n#", "").substr(1);
  const std::string line(trim(comment.substr(0, comment.find('\n'))));
  // "Fig. 2" ends no sentence.
  constexpr std::size_t shortest = 10;
  return line.substr(0, std::min(line.find(". ", shortest), line.rfind('.')));
}

std::vector<ShippedScenario> shippedScenarios() {
  return {
#include "shipped_scenarios.inc"
  };
}

ScenarioFile findScenario(const std::string& nameOrPath) {
  const std::filesystem::path path = nameOrPath;
  std::error_code ignored;
  if (path.has_parent_path() || path.has_extension() ||
      std::filesystem::is_regular_file(path, ignored)) {
    return ScenarioFile(path);
  }
  std::vector<std::string> names;
  for (const ShippedScenario& scenario : shippedScenarios()) {
    if (scenario.name == canonicalName(nameOrPath)) {
      return {scenario.name + ".toml", scenario.text};
    }
    names.push_back(scenario.name);
  }
  throw InputError("there is no such file, and {}",
                   unknownNameMessage("scenario", nameOrPath, names));
}

}  // namespace fabricsim
