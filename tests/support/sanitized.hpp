#pragma once

namespace fabricsim {

/// Code runs over ten times as long under the sanitizers. They look for faults in its paths, and
/// the largest inputs add no paths, so those are left to the plain build.
#ifdef FABRICSIM_SANITIZE
inline constexpr bool isSanitized = true;
#else
inline constexpr bool isSanitized = false;
#endif

}  // namespace fabricsim
