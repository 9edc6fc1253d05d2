#pragma once

#include <string>
#include <vector>

#include "fabricsim/scenarios/inputs/scenario_file.hpp"

namespace fabricsim {

/// They are built into the program, so it finds them wherever it is installed.
struct ShippedScenario {
  /// The first sentence of its opening comment.
  std::string summary() const;

  std::string name;
  std::string text;
};

std::vector<ShippedScenario> shippedScenarios();

/// The file of that name, or else the shipped scenario. Throws an InputError.
ScenarioFile findScenario(const std::string& nameOrPath);

}  // namespace fabricsim
