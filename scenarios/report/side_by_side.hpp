#pragma once

#include <vector>

#include "fabricsim/scenarios/report/report.hpp"

namespace fabricsim {

/// Adds rows that have too many columns for a terminal. The table form turns them on their side,
/// with a line for each column, and shows the footnote below. Files get them as they are.
void addSideBySide(Report& report, const std::vector<Row>& rows, std::string_view footnote);

}  // namespace fabricsim
