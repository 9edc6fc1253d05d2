#pragma once

#include "fabricsim/scenarios/studies/catalog.hpp"

namespace fabricsim {

/// The whole program. Returns its exit status: 0 when done, 2 for bad input, and otherwise 1.
int runCommandLine(int argc, const char* const* argv, const Catalog& catalog);

}  // namespace fabricsim
