#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "fabricsim/cli/commands.hpp"

namespace fabricsim {

/// A command line taken apart, with its values still unchecked.
struct Arguments {
  std::string command;
  /// The texts given for each option, by its name.
  std::map<std::string, std::vector<std::string>> given;
  /// The scenarios or folders of a command that is no study.
  std::vector<std::string> operands;
  /// The studies that merge is to take; none for all.
  std::vector<std::string> onlyNames;
  /// What follows the -- of submit.
  std::vector<std::string> sbatchOptions;
  /// For a flag that takes one value and has several different ones: all of them. `given` has the
  /// last.
  std::map<std::string, std::vector<std::string>> conflicts;
};

/// Nothing if it has answered --help, --version or their like. Throws an InputError.
std::optional<Arguments> parseArguments(int argc, const char* const* argv, const Catalog& catalog);

}  // namespace fabricsim
