#include "fabricsim/cli/manual_page.hpp"

#include <map>
#include <set>

namespace fabricsim {
namespace {

constexpr std::string_view manualStart = R"roff(.TH FABRICSIM 1 "" "fabricsim {}"
.nh
.ad l
.SH NAME
fabricsim \- {}
.SH SYNOPSIS
.B fabricsim
.I COMMAND
.RI [ ARGUMENT .\|.\|.]
.RI [ OPTION .\|.\|.]
.SH DESCRIPTION
Results go to standard output, and messages to standard error.
A network is a spec such as torus:8x8x4 or mikant:4,5, or a file.
A list is a,b,c, a rate is 0.1 or 10%, and a range is start:stop:step.
Defaults stand in brackets.
A scenario is a TOML file whose keys are
.B study
and the names of that study's options.
.SH COMMANDS
)roff";

constexpr std::string_view manualEnd = R"roff(.SH EXIT STATUS
0 when done, 2 for bad input, and 1 for any other failure.
.SH SEE ALSO
The manual, which is installed under share/doc/fabricsim.
)roff";

/// The first escape keeps a leading dot or apostrophe from starting a request. A long list
/// of choices may break after any of them.
std::string roffLine(const std::string& text) {
  const std::string escaped = replaceAll(replaceAll(text, "\\", "\\e"), "-", "\\-");
  return "\\&" + replaceAll(escaped, "|", "|\\:") + "\n";
}

std::string entryOf(const Flag& flag) {
  const std::string dashes = flag.form == Option::Form::Positional ? "" : "--";
  return ".TP\n.B " + roffLine(dashes + flag.name + " " + flag.placeholder) + roffLine(flag.help);
}

}  // namespace

std::string manualPage(const std::vector<Command>& commands) {
  std::string page = fmt::format(manualStart, FABRICSIM_VERSION, programSummary);
  std::map<std::string, std::size_t> uses;
  for (const Command& command : commands) {
    for (const Flag& flag : command.flags) {
      uses[entryOf(flag)] += flag.listed ? 1 : 0;
    }
  }
  std::set<std::string> shared;
  for (const Command& command : commands) {
    page += ".SS " + command.name + "\n" + roffLine(command.help + ".");
    page += ".PP\n.RS\n" + roffLine("fabricsim " + command.name + " " + command.example) + ".RE\n";
    std::vector<std::string> others;
    for (const Flag& flag : command.flags) {
      if (flag.listed && flag.form != Option::Form::Positional && uses[entryOf(flag)] > 2) {
        shared.insert(entryOf(flag));
        others.push_back("--" + flag.name);
      } else if (flag.listed) {
        page += entryOf(flag);
      }
    }
    page += ".PP\n" + roffLine("Shared options: " + join(others, ", ") + ".");
  }
  return page + ".SH SHARED OPTIONS\n" + join({shared.begin(), shared.end()}, "") +
         std::string(manualEnd);
}

}  // namespace fabricsim
