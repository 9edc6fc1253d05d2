#pragma once

#include <cstdint>
#include <limits>

namespace fabricsim {

using Cycle = std::int64_t;

inline constexpr Cycle never = std::numeric_limits<Cycle>::max();

}  // namespace fabricsim
