#pragma once

#include "fabricsim/cli/commands.hpp"

namespace fabricsim {

/// In roff, for man.
std::string manualPage(const std::vector<Command>& commands);

}  // namespace fabricsim
