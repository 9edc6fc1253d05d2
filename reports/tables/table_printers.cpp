#include "fabricsim/reports/tables/table_printers.hpp"

#include <algorithm>

#include "fabricsim/base/plain_text.hpp"
#include "fabricsim/base/text.hpp"

namespace fabricsim {
namespace {

struct PrintedColumn {
  /// The name comes first.
  std::vector<std::string> texts;
  bool isText = false;
};

using PrintedColumns = std::vector<PrintedColumn>;

/// The bytes that continue a UTF-8 character take no room.
std::size_t lettersIn(const std::string& text) {
  return std::ranges::count_if(text, [](unsigned char byte) { return byte >> 6 != 2; });
}

/// Text to the left and numbers to the right, each column as wide as its widest.
std::vector<std::string> alignedLines(const PrintedColumns& columns, std::string_view gap) {
  std::vector<std::string> lines(columns.front().texts.size());
  for (const PrintedColumn& column : columns) {
    const std::size_t width = lettersIn(std::ranges::max(column.texts, {}, lettersIn));
    for (std::size_t i = 0; i < lines.size(); ++i) {
      const std::string padding(width - lettersIn(column.texts[i]), ' ');
      lines[i] += &column == &columns.front() ? "" : gap;
      lines[i] += column.isText ? column.texts[i] + padding : padding + column.texts[i];
    }
  }
  return lines;
}

/// Rows `first` to `last` as columns, beside one of the names.
PrintedColumns transposed(const PrintedColumns& columns, std::size_t first, std::size_t last) {
  PrintedColumns turned(2 + last - first);
  turned.front().isText = true;
  for (const PrintedColumn& column : columns) {
    for (std::size_t index = 0; index < turned.size(); ++index) {
      turned[index].texts.push_back(column.texts[index == 0 ? 0 : first + index - 1]);
    }
  }
  return turned;
}

class TablePrinter : public Printer {
 public:
  using Printer::Printer;

  void showSideBySide() override { sideBySide_ = true; }

  void add(const Row& row, std::string_view explanation) override {
    if (!explanation.empty()) {
      startBlock();
      out_ << explanation;
      return;
    }
    auto column = columns_.begin();
    for (const Field& field : row) {
      if (field.rank == Field::Rank::Detail && !sideBySide_) {
        continue;
      }
      if (column == columns_.end()) {
        column = columns_.insert(column, {{escaped(std::string(field.column))}});
      }
      const bool undefined = std::holds_alternative<std::monostate>(field.cell.value());
      column->texts.push_back(undefined ? "-"
                                        : escaped(plainText(field.cell.text(Cell::shownDigits))));
      column->isText |= std::holds_alternative<std::string>(field.cell.value());
      ++column;
    }
  }

  void endStudy(const std::vector<std::string>& footnotes) override {
    if (!columns_.empty()) {
      printTable(footnotes);
    }
    out_.flush();
  }

 protected:
  /// The most letters in a line; 0 for any number.
  std::size_t width_ = 0;

  bool fits(const PrintedColumns& columns) const {
    return width_ == 0 || lettersIn(alignedLines(columns, "  ").front()) <= width_;
  }
  bool isSideBySide() const { return sideBySide_; }

 private:
  void printTable(const std::vector<std::string>& footnotes) {
    const std::size_t abreast = sideBySide_ ? rowsAbreast() : 0;
    const std::size_t rows = columns_.front().texts.size() - 1;
    for (std::size_t first = 1; first <= rows; first += sideBySide_ ? abreast : rows) {
      startBlock();
      print(sideBySide_ ? transposed(columns_, first, std::min(rows, first + abreast - 1))
                        : columns_);
    }
    columns_.clear();
    sideBySide_ = false;
    out_ << (footnotes.empty() ? "" : "\n");
    for (const std::string& footnote : footnotes) {
      out_ << noteLine(plainText(footnote)) << '\n';
    }
  }

  std::size_t rowsAbreast() const {
    constexpr std::size_t most = 5;
    const std::size_t rows = columns_.front().texts.size() - 1;
    std::size_t count = std::min(most, rows);
    for (std::size_t first = 1; first <= rows && count > 1;) {
      const bool isFine = fits(transposed(columns_, first, std::min(rows, first + count - 1)));
      first = isFine ? first + count : 1;
      count -= isFine ? 0 : 1;
    }
    return count;
  }

  virtual std::string escaped(const std::string& text) const { return text; }
  virtual std::string noteLine(const std::string& text) const { return escaped(text); }
  virtual void print(const PrintedColumns& columns) = 0;

  void startBlock() { out_ << (std::exchange(started_, true) ? "\n" : ""); }

  PrintedColumns columns_;
  bool started_ = false;
  bool sideBySide_ = false;
};

/// A table that is too wide loses no value. First, the columns that are the same in all rows move
/// above it. Then it goes on in further blocks, whose rows are numbered.
class PlainPrinter final : public TablePrinter {
 public:
  using TablePrinter::TablePrinter;

  void fitTo(std::size_t width) override { width_ = width; }

 private:
  std::string noteLine(const std::string& text) const override {
    return width_ > 0 ? wrapped(text, width_) : text;
  }

  void print(const PrintedColumns& columns) override {
    if (fits(columns) || isSideBySide()) {
      printAligned(columns);
      return;
    }
    PrintedColumns constant;
    PrintedColumns varying;
    std::ranges::partition_copy(columns, std::back_inserter(constant), std::back_inserter(varying),
                                [](const PrintedColumn& column) {
                                  return std::equal(column.texts.begin() + 2, column.texts.end(),
                                                    column.texts.begin() + 1);
                                });
    if (!constant.empty()) {
      PrintedColumns list = transposed(constant, 1, 1);
      list.back().isText = true;
      printAligned(list);
    }
    if (!varying.empty()) {
      out_ << (constant.empty() ? "" : "\n");
      fits(varying) ? printAligned(varying) : printInBlocks(varying);
    }
  }

  void printInBlocks(const PrintedColumns& columns) {
    PrintedColumns block{{{"row"}}};
    while (block.front().texts.size() < columns.front().texts.size()) {
      block.front().texts.push_back(std::to_string(block.front().texts.size()));
    }
    for (const PrintedColumn& column : columns) {
      block.push_back(column);
      if (block.size() > 2 && !fits(block)) {
        printAligned({block.begin(), block.end() - 1});
        out_ << '\n';
        block.erase(block.begin() + 1, block.end() - 1);
      }
    }
    printAligned(block);
  }

  void printAligned(const PrintedColumns& columns) {
    for (const std::string& line : alignedLines(columns, "  ")) {
      out_ << line.substr(0, line.find_last_not_of(' ') + 1) << '\n';
    }
  }
};

/// A tabular for the package booktabs.
class LatexPrinter final : public TablePrinter {
 public:
  using TablePrinter::TablePrinter;

 private:
  std::string escaped(const std::string& text) const override { return latexText(text); }

  std::string noteLine(const std::string& text) const override { return "% " + text; }

  void print(const PrintedColumns& columns) override {
    const std::vector<std::string> lines = alignedLines(columns, " & ");
    // In UTF-8, the letters beyond the accented Latin ones start with such a byte.
    if (std::ranges::any_of(join(lines, ""), [](unsigned char byte) { return byte > 0xc5; })) {
      out_ << "% pdfLaTeX lacks some of these letters. Use LuaLaTeX, with fontspec and a font that "
              "has them.\n";
    }
    out_ << R"(\begin{tabular}{)";
    for (const PrintedColumn& column : columns) {
      out_ << (column.isText ? 'l' : 'r');
    }
    out_ << "}\n\\toprule\n";
    for (const std::string& line : lines) {
      out_ << line << " \\\\\n" << (&line == &lines.front() ? "\\midrule\n" : "");
    }
    out_ << "\\bottomrule\n\\end{tabular}\n";
  }
};

class MarkdownPrinter final : public TablePrinter {
 public:
  using TablePrinter::TablePrinter;

 private:
  std::string escaped(const std::string& text) const override {
    std::string safe;
    for (std::size_t i = 0; i < text.size(); ++i) {
      const auto isInWord = [&](std::size_t at) {
        return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
      };
      const bool marksUp = text[i] == '_' ? !(isInWord(i - 1) && isInWord(i + 1))
                                          : std::string_view("\\`*[]<>|&~$#").find(text[i]) !=
                                                std::string_view::npos;
      safe += marksUp ? "\\" : "";
      safe += text[i];
    }
    return safe;
  }

  void print(const PrintedColumns& columns) override {
    PrintedColumns ruled = columns;
    for (PrintedColumn& column : ruled) {
      column.texts.insert(column.texts.begin() + 1, column.isText ? ":--" : "--:");
    }
    for (const std::string& line : alignedLines(ruled, " | ")) {
      out_ << "| " << line << " |\n";
    }
  }
};

}  // namespace

std::unique_ptr<Printer> makeTablePrinter(Format format, std::ostream& out) {
  if (format == Format::Latex) {
    return std::make_unique<LatexPrinter>(out);
  }
  if (format == Format::Markdown) {
    return std::make_unique<MarkdownPrinter>(out);
  }
  return std::make_unique<PlainPrinter>(out);
}

}  // namespace fabricsim
