#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fabricsim {

/// Whether a spreadsheet would run the text, unless an apostrophe guards it.
bool looksLikeFormula(std::string_view text);

/// What may stand between the fields of a user's table.
inline constexpr std::string_view csvDelimiters = ",;\t|";

struct CsvRecord {
  int line;
  /// Trimmed, and without the apostrophe that guards a formula.
  std::vector<std::string> fields;
};

/// Takes any kind of line end, and leaves out records whose fields are all empty. Throws an
/// InputError for a quote that is never closed.
std::vector<CsvRecord> parseCsv(std::string_view text, char delimiter);

}  // namespace fabricsim
