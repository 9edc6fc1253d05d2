#pragma once

#include "fabricsim/cli/commands.hpp"

namespace fabricsim {

// Two pages of the manual, in Markdown. A test holds those in docs/reference/ to them.

std::string optionsPage(const std::vector<Command>& commands);
std::string columnsPage(const std::vector<Command>& commands);

}  // namespace fabricsim
