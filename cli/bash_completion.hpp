#pragma once

#include "fabricsim/cli/commands.hpp"

namespace fabricsim {

std::string bashCompletion(const std::vector<Command>& commands, const Catalog& catalog);

}  // namespace fabricsim
