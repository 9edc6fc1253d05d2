#pragma once

#include <string>
#include <vector>

#include "fabricsim/base/value_kinds.hpp"

namespace fabricsim {

/// Names separated by commas. A comma between double quotes belongs to its name, and the quotes
/// are left for the topology to take off.
ValueKind<std::vector<std::string>> nameList(std::string placeholder);

/// Without the double quotes round it, if it has them.
std::string unquotedName(const std::string& name);

}  // namespace fabricsim
