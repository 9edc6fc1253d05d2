#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "fabricsim/topologies/files/file_limits.hpp"

namespace fabricsim {

/// The names in a list such as "login,n[01-04]-ib,r[1-2]n[1-8]", in their order. Throws an
/// InputError.
std::vector<std::string> namesInHostList(std::string_view text, SizeTally& tally);

}  // namespace fabricsim
