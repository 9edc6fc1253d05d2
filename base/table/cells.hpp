#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

// Cuts a text into rows of cells. The delimiter ' ' stands for runs of spaces and tabs.

namespace fabricsim {

enum class Dialect {
  Saved,  ///< RFC 4180, as a program writes it
  Typed,  ///< also with comments, single quotes, and brackets that hold a cell together
};

/// The cells of a whole table lie end to end, so that ten million rows fit in memory.
struct CellStore {
  std::string letters;
  std::vector<std::uint32_t> ends{0};
};

class TableRow {
 public:
  TableRow(const CellStore& store, int lineNumber, std::size_t first, std::size_t size,
           std::size_t writtenSize);

  /// Without the empty cells at its end.
  std::size_t size() const { return size_; }
  std::size_t writtenSize() const { return writtenSize_; }
  /// Trimmed, and without quotes or the apostrophe that guards a formula. Empty past the end.
  std::string_view operator[](std::size_t index) const;
  std::vector<std::string> texts() const;
  bool hasCellsOf(const TableRow& other) const;
  void dropFront(std::size_t count);

  int line;

 private:
  std::uint32_t first_;
  std::uint32_t size_;
  std::uint32_t writtenSize_;
  const CellStore* store_;
};

class Cells {
 public:
  static constexpr std::size_t maxRows = 1 << 23;
  static constexpr std::size_t maxCells = 1 << 26;

  /// Throws an InputError, with the line, for a quote that is never closed, for a mark that may or
  /// may not start a comment, and for a text beyond the limits.
  Cells(std::string_view text, char delimiter, Dialect dialect);

  /// Neither has empty rows.
  std::vector<TableRow> rows;
  /// Lines that are comments, split like rows, with their mark.
  std::vector<TableRow> comments;

 private:
  std::unique_ptr<CellStore> store_ = std::make_unique<CellStore>();
};

/// A spreadsheet's "#DIV/0!" or "#N/A" is a broken value, and starts no comment.
bool startsBrokenValue(std::string_view text);
bool startsComment(std::string_view text);
/// The "b" of the cell "b #far", which may be a name and a comment. "Rack #2" stays whole.
std::string_view withoutRemark(std::string_view name);

}  // namespace fabricsim
