#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "fabricsim/scenarios/catalog.hpp"

namespace fabricsim {

/// The command that runs scenarios; every other is a study.
inline constexpr std::string_view runCommand = "run";

/// A command line taken apart, with its values still unchecked.
struct Arguments {
  std::string command;
  /// The texts given for each option, by its name.
  std::map<std::string, std::vector<std::string>> given;
  std::vector<std::string> scenarios;
};

/// Nothing if it has answered --help or --version. Throws an InputError.
std::optional<Arguments> parseArguments(int argc, const char* const* argv, const Catalog& catalog);

}  // namespace fabricsim
