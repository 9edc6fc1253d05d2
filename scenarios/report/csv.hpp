#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "fabricsim/scenarios/report/table.hpp"

namespace fabricsim {

/// Both end with a line feed. Fields are quoted as in RFC 4180, and text that a spreadsheet would
/// run as a formula gets a leading apostrophe.
std::string csvHeader(const Row& row);
std::string csvLine(const Row& row);

struct CsvRecord {
  int line;
  /// Trimmed, and without the apostrophe that guards a formula.
  std::vector<std::string> fields;
};

/// Takes any kind of line end, and leaves out records whose fields are all empty. Throws an
/// InputError for a quote that is never closed.
std::vector<CsvRecord> parseCsv(std::string_view text, char delimiter);

}  // namespace fabricsim
