#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fabricsim {

struct CsvRecord {
  int line;
  /// Trimmed, and without the apostrophe that guards a formula.
  std::vector<std::string> fields;
};

/// Whether a spreadsheet would run the text, unless an apostrophe guards it.
bool looksLikeFormula(std::string_view text);

/// For a CSV of our own; a user's is a Table. It leaves out records whose fields are all empty.
/// Throws an InputError for a quote that is never closed.
std::vector<CsvRecord> parseCsv(std::string_view text, char delimiter);

}  // namespace fabricsim
