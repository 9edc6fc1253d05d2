#include "fabricsim/base/table/delimiter.hpp"

#include <algorithm>
#include <array>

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
    return endsWithDecimalComma || (first.find_first_not_of("0123456789 \t") == std::string::npos &&
                                    lastGap != std::string::npos);
  }
  return delimiter != ';' && std::any_of(cells.begin(), cells.end() - 1, [](const auto& cell) {
           return cell.ends_with(',') || cell.ends_with('|');
         });
}

}  // namespace

char delimiterOf(std::string_view text, const TableFormat& format) {
  const std::string_view delimiters = format.blanksMaySeparate ? ";\t, |" : ";\t,|";
  // For each: the headers, the good rows, and the lines that it splits at all. With no good row,
  // any split lets the reader name the cell that is wrong.
  std::vector<std::array<int, 3>> votes(delimiters.size());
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
      // Tabs and blanks may give the same row, and then both suit.
      if (cells.size() < 2 || !(row.empty() || row == cells)) {
        continue;
      }
      ++votes[index][2];
      if (cells.size() >= format.leastCells && !isWrongSplit(cells, delimiter)) {
        row = cells;
        ++votes[index][1];
        const bool isMark = delimiter != ' ' && delimiter != '\t';
        votes[index][0] += isMark && sampled <= 20 && format.headingsIn(cells) > 0 ? 1 : 0;
      }
    }
  }
  const auto best = std::ranges::max_element(votes);
  return best->back() == 0 ? ',' : delimiters[best - votes.begin()];
}

}  // namespace fabricsim
