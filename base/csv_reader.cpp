#include "fabricsim/base/csv_reader.hpp"

#include "fabricsim/base/table/cells.hpp"

namespace fabricsim {

bool looksLikeFormula(std::string_view text) {
  return !text.empty() && std::string_view("=+-@\t\r").find(text[0]) != std::string_view::npos;
}

std::vector<CsvRecord> parseCsv(std::string_view text, char delimiter) {
  std::vector<CsvRecord> records;
  for (const Cells cells(text, delimiter, Dialect::Saved); const TableRow& row : cells.rows) {
    records.push_back({row.line, row.texts()});
    records.back().fields.resize(row.writtenSize());
  }
  return records;
}

}  // namespace fabricsim
