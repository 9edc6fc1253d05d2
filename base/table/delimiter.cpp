#include "fabricsim/base/table/delimiter.hpp"

#include <algorithm>
#include <tuple>

#include "fabricsim/base/error.hpp"
#include "fabricsim/base/text.hpp"

namespace fabricsim {
namespace {

constexpr int maxLinesSampled = 1000;
constexpr std::size_t maxBytesSampled = 4096;

using Texts = std::vector<std::string>;

Texts splitLine(std::string_view line, char delimiter, Dialect dialect) {
  try {
    const Cells cells(line, delimiter, dialect);
    return cells.rows.empty() ? Texts() : cells.rows.front().texts();
  } catch (const InputError&) {
    return {};  // It is not the delimiter, or the line will be refused when it is read.
  }
}

/// Split at a comma, "0 1 2,5" leaves numbers together. Split at blanks, "0 | 1" leaves a mark.
bool isWrongSplit(const Texts& cells, char delimiter) {
  const std::string& first = cells.front();
  if (delimiter == ',') {
    const std::size_t firstGap = first.find_first_of(" \t");
    const std::size_t lastGap = first.find_last_of(" \t");
    const bool endsWithDecimalComma = cells.size() == 2 && firstGap < lastGap &&
                                      toInteger(first.substr(lastGap + 1)) && toInteger(cells[1]);
    const auto joinsNumbers = [](const std::string& cell) {
      return cell.find_first_not_of("0123456789 \t") == std::string::npos &&
             cell.find_first_of(" \t") != std::string::npos;
    };
    return endsWithDecimalComma || std::any_of(cells.begin(), cells.end() - 1, joinsNumbers);
  }
  return delimiter != ';' && std::any_of(cells.begin(), cells.end() - 1, [](const auto& cell) {
           return cell.ends_with(',') || cell.ends_with('|');
         });
}

/// What speaks for one delimiter.
struct Votes {
  /// A header counts only if its delimiter is also in other lines. With no good row, any split lets
  /// the reader name the cell that is wrong.
  auto rank() const { return std::tuple(hasHeader && splits > 1, rows, rows == 0 ? splits : 0); }

  bool hasHeader = false;
  int rows = 0;
  int splits = 0;
};

/// A title may have some of a header's words between its blanks.
bool isHeader(const Texts& cells, char delimiter, const TableFormat& format) {
  const std::size_t headings = format.headingsIn(cells);
  return headings > 0 && (delimiter != ' ' || headings >= cells.size());
}

}  // namespace

char delimiterOf(std::string_view text, const TableFormat& format) {
  const std::string_view delimiters = format.blanksMaySeparate ? ";\t, |" : ";\t,|";
  std::vector<Votes> votes(delimiters.size());
  for (int sampled = 0; !text.empty() && sampled < maxLinesSampled;) {
    const std::string_view line = takeLine(text).substr(0, maxBytesSampled);
    if (trim(line).empty() || (format.dialect == Dialect::Typed && startsComment(line))) {
      continue;
    }
    ++sampled;
    Texts row;
    for (std::size_t index = 0; index < delimiters.size(); ++index) {
      const char delimiter = delimiters[index];
      const Texts cells = splitLine(line, delimiter, format.dialect);
      votes[index].splits += cells.size() > 1 ? 1 : 0;
      // Tabs and blanks may give the same row, and then both suit.
      if (cells.size() >= format.leastCells && (row.empty() || row == cells) &&
          !isWrongSplit(cells, delimiter)) {
        row = cells;
        ++votes[index].rows;
        votes[index].hasHeader |= sampled <= maxTitleRows + 1 && isHeader(cells, delimiter, format);
      }
    }
  }
  const auto best = std::ranges::max_element(votes, {}, &Votes::rank);
  return best->splits == 0 ? ',' : delimiters[best - votes.begin()];
}

}  // namespace fabricsim
