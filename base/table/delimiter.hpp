#pragma once

#include <string_view>

#include "fabricsim/base/table/table.hpp"

namespace fabricsim {

/// Above a header.
inline constexpr int maxTitleRows = 20;

/// The delimiter that makes a header of some line, or else rows of the most lines. A line counts
/// for the first of semicolon, tab, comma, blanks and bar that suits it.
char delimiterOf(std::string_view text, const TableFormat& format);

}  // namespace fabricsim
