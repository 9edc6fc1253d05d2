#pragma once

#include "fabricsim/routing/router_registry.hpp"

namespace fabricsim {

/// The router that follows the tables of the option --tables.
RouterEntry tableRouter();

}  // namespace fabricsim
