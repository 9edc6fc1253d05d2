#pragma once

#include "fabricsim/base/value_kinds.hpp"

// Numbers above 0 with a unit. Case matters in the unit, as 1GBps is eight times 1Gbps.

namespace fabricsim {

ValueKind<double> bytesPerSecond();
ValueKind<double> seconds();
ValueKind<double> flopsPerSecond();

}  // namespace fabricsim
