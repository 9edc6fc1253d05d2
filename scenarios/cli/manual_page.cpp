#include "fabricsim/scenarios/cli/manual_page.hpp"

namespace fabricsim {
namespace {

constexpr std::string_view manualStart = R"roff(.TH FABRICSIM 1 "" "fabricsim {}"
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

/// The first escape keeps a leading dot or apostrophe from starting a request.
std::string roffLine(const std::string& text) {
  return "\\&" + replaceAll(replaceAll(text, "\\", "\\e"), "-", "\\-") + "\n";
}

}  // namespace

std::string manualPage(const std::vector<Command>& commands) {
  std::string page = fmt::format(manualStart, FABRICSIM_VERSION, programSummary);
  for (const Command& command : commands) {
    page += ".SS " + command.name + "\n" + roffLine(command.help + ".");
    page += ".PP\n.RS\n" + roffLine("fabricsim " + command.name + " " + command.example) + ".RE\n";
    for (const Flag& flag : command.flags) {
      if (flag.listed) {
        page += ".TP\n.B " + roffLine((flag.form == Option::Form::Positional ? "" : "--") +
                                      flag.name + " " + flag.placeholder);
        page += roffLine(flag.help);
      }
    }
  }
  return page + std::string(manualEnd);
}

}  // namespace fabricsim
