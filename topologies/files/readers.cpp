#include "fabricsim/topologies/files/readers.hpp"

#include <algorithm>
#include <array>

namespace fabricsim {

TextLines linesOf(std::string_view text) {
  TextLines lines;
  for (int number = 1; !text.empty(); ++number) {
    if (const std::string_view line = trim(takeLine(text)); !line.empty() && !startsComment(line)) {
      if (lines.size() == Cells::maxRows) {
        throw InputError("line {}: a network file may have {} lines", number, Cells::maxRows);
      }
      lines.push_back({number, line});
    }
  }
  return lines;
}

bool mentionsAny(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(
      words, [&](std::string_view word) { return text.find(word) != std::string_view::npos; });
}

std::vector<std::string> wordsOf(std::string_view text) {
  std::vector<std::string> words;
  for (text = trim(text); !text.empty() && !startsComment(text);) {
    words.emplace_back(text.substr(0, text.find_first_of(" \t")));
    text = trim(text.substr(words.back().size()));
  }
  return words;
}

}  // namespace fabricsim
