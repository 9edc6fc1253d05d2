#pragma once

#include <string_view>

namespace fabricsim {

/// Throws an InputError for a graph past the limits. Graphviz's parser cannot be stopped within a
/// statement, and one such as {a b c} -- {d e f} may stand for any number of edges.
void checkDotSize(std::string_view text);

}  // namespace fabricsim
