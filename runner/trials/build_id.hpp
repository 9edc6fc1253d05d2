#pragma once

#include <string>

namespace fabricsim {

/// Tells this program from one that was built from other code, such as a plug-in before an edit.
/// Copies on several machines share it.
std::string buildId();

}  // namespace fabricsim
