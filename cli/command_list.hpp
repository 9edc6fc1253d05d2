#pragma once

#include "fabricsim/cli/commands.hpp"

namespace fabricsim {

/// Every command with its options, from which the Python package makes its functions.
std::string commandsAsJson(const std::vector<Command>& commands, const Catalog& catalog);

}  // namespace fabricsim
