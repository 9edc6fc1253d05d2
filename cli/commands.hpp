#pragma once

#include <string>
#include <vector>

#include "fabricsim/scenarios/studies/catalog.hpp"

namespace fabricsim {

inline constexpr std::string_view programSummary =
    "Simulates packets and faults in interconnection networks";

// Every other command is a study.
inline constexpr std::string_view runCommand = "run";
inline constexpr std::string_view mergeCommand = "merge";
inline constexpr std::string_view submitCommand = "submit";

// What the words after those three are filed under.
inline constexpr std::string_view scenariosName = "scenarios";
inline constexpr std::string_view foldersName = "folders";
inline constexpr std::string_view onlyName = "only";

/// An option as the parser, the help, the manual page and the completion see it.
struct Flag {
  bool operator==(const Flag&) const = default;

  /// Such as "--vcs 1..256".
  std::string usage() const;
  std::string helpWithDefault() const;

  std::string name;
  std::string help;
  std::string placeholder;
  Option::Form form;
  /// False for one that is taken, but left to the manual.
  bool listed;
  std::string byDefault;
  Option::Section section = Option::Section::Common;
  std::string alias;
};

std::string headingOf(Option::Section section);

struct Command {
  std::string name;
  std::string help;
  /// What follows the command's name.
  std::string example;
  /// By section.
  std::vector<Flag> flags;
};

/// Declaring options takes time, so if `called` is a study, only that command gets its flags.
std::vector<Command> commandsOf(const Catalog& catalog, std::string_view called = {});

/// The flags that a reference describes once for all commands, by section. Those are the flags
/// beyond the common ones that are the same in most of the commands that have them.
std::vector<Flag> sharedFlags(const std::vector<Command>& commands);

}  // namespace fabricsim
