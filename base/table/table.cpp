#include "fabricsim/base/table/table.hpp"

#include <algorithm>

#include "fabricsim/base/error.hpp"
#include "fabricsim/base/plain_text.hpp"
#include "fabricsim/base/table/delimiter.hpp"
#include "fabricsim/base/text.hpp"

namespace fabricsim {
namespace {

Cells cellsOf(std::string text, const TableFormat& format, char& delimiter) {
  text = withoutHiddenMarks(std::move(text));
  // Excel's way to name the delimiter.
  if (std::string_view rest = text; text.starts_with("sep=") && takeLine(rest).size() == 5) {
    delimiter = text[4];
    return {std::string_view(text).substr(5), delimiter, format.dialect};
  }
  delimiter = delimiterOf(text, format);
  return {text, delimiter, format.dialect};
}

/// Such as the line below the header of a table in Markdown.
bool isRule(const TableRow& row) {
  for (std::size_t index = 0; index < row.size(); ++index) {
    if (row[index].find_first_not_of("-:=") != std::string_view::npos) {
      return false;
    }
  }
  return row[row.size() - 1].size() > 2;
}

/// Whether both have numbers, and in the same cells.
bool holdLikeNumbers(const TableRow& one, const TableRow& other) {
  bool any = false;
  for (std::size_t index = 0; index < one.size(); ++index) {
    if (toReal(one[index]).has_value() != toReal(other[index]).has_value()) {
      return false;
    }
    any = any || toReal(one[index]);
  }
  return any && one.size() == other.size();
}

/// pandas heads the columns of a frame without names ",0,1,2".
bool numbersItsColumns(const TableRow& row) {
  for (std::size_t index = 1; index < row.size(); ++index) {
    if (row[index] != std::to_string(index - 1)) {
      return false;
    }
  }
  return row.size() > 1 && row[0].empty();
}

std::size_t marginOf(std::span<const TableRow> rows) {
  std::size_t margin = rows.empty() ? 0 : SIZE_MAX;
  for (const TableRow& row : rows) {
    std::size_t empty = 0;
    while (empty < margin && row[empty].empty()) {
      ++empty;
    }
    margin = empty;
  }
  return margin;
}

}  // namespace

Table::Table(std::string text, const TableFormat& format)
    : cells_(cellsOf(std::move(text), format, delimiter_)) {
  std::vector<TableRow>& rows = cells_.rows;
  std::erase_if(rows, isRule);
  findHeader(format);
  if (header_.empty() && !rows.empty()) {
    findHeaderInComments(format);
  }
  if (header_.empty() && rows.size() > 1 && numbersItsColumns(rows[0]) && !rows[1][0].empty()) {
    rows.erase(rows.begin());
    dropMargin(1);
    std::erase_if(rows, [](const TableRow& row) { return row.size() == 0; });
  }
  const auto named = std::ranges::find_if_not(header_, &std::string::empty);
  dropMargin(std::min<std::size_t>(marginOf(body()),
                                   header_.empty() ? SIZE_MAX : named - header_.begin()));
}

void Table::findHeader(const TableFormat& format) {
  std::vector<TableRow>& rows = cells_.rows;
  const auto top = rows.begin() + std::min<std::ptrdiff_t>(std::ssize(rows), maxTitleRows + 1);
  // A header that was added by hand may have commas above rows with blanks.
  const auto cellsIn = [](const TableRow& row) {
    return row.size() == 1 ? split(row[0], ',') : row.texts();
  };
  const auto found = std::find_if(rows.begin(), top, [&](const TableRow& row) {
    const std::size_t headings = format.headingsIn(cellsIn(row));
    return headings > 2 ||
           (headings > 0 && !(format.dialect == Dialect::Typed && isNamedByRows(row)));
  });
  // Rows of data above it must not pass for titles.
  if (found == top ||
      (found + 1 != rows.end() && std::any_of(rows.begin(), found, [&](const TableRow& title) {
         return holdLikeNumbers(title, found[1]);
       }))) {
    return;
  }
  header_ = cellsIn(*found);
  headerLine_ = found->line;
  bodyStart_ = found + 1 - rows.begin();
  // Files joined end to end repeat their header.
  rows.erase(std::remove_if(found + 1, rows.end(),
                            [&](const TableRow& row) { return row.hasCellsOf(*found); }),
             rows.end());
}

/// Two switches may be called "src" and "dst", but then other rows name them too.
bool Table::isNamedByRows(const TableRow& header) const {
  const auto recurs = [&](std::size_t index) {
    return std::ranges::any_of(cells_.rows, [&](const TableRow& row) {
      return (row[0] == header[index] || row[1] == header[index]) && !row.hasCellsOf(header);
    });
  };
  if (header[0].empty() || header[1].empty() || toReal(header[1]) || !(recurs(0) || recurs(1))) {
    return false;
  }
  if (!recurs(0) || !recurs(1)) {
    throw InputError(
        "line {}: it looks like a header, but other rows have the name '{}'; start a header with "
        "#, "
        "or put a row that is none further down",
        header.line, header[recurs(0) ? 0 : 1]);
  }
  return true;
}

/// A comment above the rows is their header if it has a word for each column, and is no sentence.
void Table::findHeaderInComments(const TableFormat& format) {
  const TableRow& first = cells_.rows.front();
  for (const TableRow& comment : cells_.comments) {
    if (comment.line > first.line) {
      break;
    }
    std::vector<std::string> cells = comment.texts();
    cells[0] = trim(cells[0].erase(0, cells[0].find_first_not_of("#%/")));
    if (cells.size() == 1 && first.size() > 1) {
      cells = split(cells[0], ' ');
      std::erase(cells, "");
    } else if (cells[0].empty() && (delimiter_ == ' ' || cells.size() > first.writtenSize())) {
      cells.erase(cells.begin());  // Otherwise, a lone # heads a column of row numbers.
    }
    const std::size_t headings = cells.size() >= first.size() ? format.headingsIn(cells) : 0;
    if (headings == 0) {
      continue;
    }
    const bool startsWithHeading =
        isIndexHeading(cells[0]) || format.headingsIn({cells.begin() + 1, cells.end()}) < headings;
    if (headings == cells.size() ||
        (cells.size() == first.size() && (startsWithHeading || headings > 2))) {
      header_ = std::move(cells);
      headerLine_ = comment.line;
    }
  }
}

void Table::dropMargin(std::size_t count) {
  header_.erase(header_.begin(),
                header_.begin() + static_cast<std::ptrdiff_t>(std::min(count, header_.size())));
  for (TableRow& row : std::span(cells_.rows).subspan(bodyStart_)) {
    row.dropFront(count);
  }
}

std::string headingKey(std::string_view heading) {
  std::string key = canonicalName(heading);
  std::erase_if(key, [](char letter) { return letter == '-' || letter == ' '; });
  return key;
}

bool isIndexHeading(std::string_view heading) {
  return heading.empty() || heading.starts_with("Unnamed: ") || headingKey(heading) == "index" ||
         headingKey(heading) == "id";
}

}  // namespace fabricsim
