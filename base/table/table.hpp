#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "fabricsim/base/table/cells.hpp"

// The one reader of users' tables. It undoes what spreadsheets, pandas and hands do to a table:
// any delimiter, titles, margins, comments, a repeated header, and a column of row numbers.

namespace fabricsim {

struct TableFormat {
  /// How many of a row's cells the format understands as headings; 0 unless it is a header.
  std::function<std::size_t(const std::vector<std::string>& cells)> headingsIn;
  /// The fewest cells that a row has, which tells its delimiter from marks inside a cell.
  std::size_t leastCells = 2;
  Dialect dialect = Dialect::Typed;
  bool blanksMaySeparate = true;
};

class Table {
 public:
  /// Throws an InputError that names the line.
  Table(std::string text, const TableFormat& format);

  char delimiter() const { return delimiter_; }
  /// Empty if there is none.
  const std::vector<std::string>& header() const { return header_; }
  int headerLine() const { return headerLine_; }
  /// What stands above the header. Without a header, all rows are in the body.
  std::span<const TableRow> titles() const {
    return std::span(cells_.rows).first(bodyStart_ > 0 ? bodyStart_ - 1 : 0);
  }
  std::span<const TableRow> body() const { return std::span(cells_.rows).subspan(bodyStart_); }
  std::span<const TableRow> comments() const { return cells_.comments; }

 private:
  void findHeader(const TableFormat& format);
  void findHeaderInComments(const TableFormat& format);
  bool isNamedByRows(const TableRow& header) const;
  void dropMargin(std::size_t count);

  char delimiter_ = ',';
  Cells cells_;
  std::vector<std::string> header_;
  int headerLine_ = 0;
  std::size_t bodyStart_ = 0;
};

/// The form in which headings are compared: in lower case, and without spaces, '-' or '_'.
std::string headingKey(std::string_view heading);
/// Whether the heading is that of row numbers, as pandas and spreadsheets write it.
bool isIndexHeading(std::string_view heading);

}  // namespace fabricsim
