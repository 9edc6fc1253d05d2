#pragma once

#include <string>

#include "fabricsim/reports/tables/table.hpp"

namespace fabricsim {

/// Both end with a line feed. Fields are quoted as in RFC 4180, and text that a spreadsheet would
/// run as a formula gets a leading apostrophe.
std::string csvHeader(const Row& row);
std::string csvLine(const Row& row);

}  // namespace fabricsim
