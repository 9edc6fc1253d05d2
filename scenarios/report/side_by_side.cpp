#include "fabricsim/scenarios/report/side_by_side.hpp"

#include <algorithm>
#include <span>

#include <fmt/core.h>

#include "fabricsim/base/text.hpp"

namespace fabricsim {
namespace {

constexpr std::size_t rowsAbreast = 5;

std::vector<std::string> linesOf(std::span<const Row> rows) {
  const auto widest = [](const std::vector<std::string>& texts) {
    return std::ranges::max_element(texts, {}, &std::string::size)->size();
  };
  std::vector<std::string> lines;
  for (const Field& field : rows.front()) {
    lines.emplace_back(field.column);
  }
  for (const Row& row : rows) {
    std::vector<std::string> texts;
    for (const Field& field : row) {
      const std::string text = field.cell.text(Cell::shownDigits);
      texts.push_back(text.empty() ? "-" : text);
    }
    const std::size_t start = widest(lines);
    for (std::size_t index = 0; index < lines.size(); ++index) {
      lines[index] =
          fmt::format("{:<{}}  {:>{}}", lines[index], start, texts[index], widest(texts));
    }
  }
  return lines;
}

}  // namespace

void addSideBySide(Report& report, const std::vector<Row>& rows, std::string_view footnote) {
  for (std::size_t first = 0; first < rows.size(); first += rowsAbreast) {
    const std::span block(rows.begin() + first, std::min(rowsAbreast, rows.size() - first));
    std::vector<std::string> lines = linesOf(block);
    // Every row needs a story, and a line break parts one from the next. So each row but the
    // block's last tells one line, and that tells the rest.
    for (const Row& row : block.first(block.size() - 1)) {
      report.add(row, lines.front());
      lines.erase(lines.begin());
    }
    if (first + block.size() == rows.size() && !footnote.empty()) {
      lines.push_back(fmt::format("\n{}", footnote));
    }
    report.add(block.back(), join(lines, "\n") + '\n');
  }
}

}  // namespace fabricsim
