#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "fabricsim/base/csv_reader.hpp"

// How the fields of users' tables are separated. The delimiter ' ' stands for spaces and tabs.

namespace fabricsim {

using RowTest = std::function<bool(const CsvRecord&)>;
enum class Blanks { MaySeparate, AreText };

/// The delimiter that suits the most lines. A line is suited by the first of semicolon, tab, comma,
/// blanks and bar that makes a row of it. `isRow` tells rows from titles and from wrong splits.
char delimiterOf(std::string_view text, Blanks blanks, const RowTest& isRow = {});

/// As parseCsv, without the empty fields at the end of a record.
std::vector<CsvRecord> parseRows(std::string_view text, char delimiter);

}  // namespace fabricsim
