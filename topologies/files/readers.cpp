#include "fabricsim/topologies/files/readers.hpp"

#include <algorithm>
#include <array>

namespace fabricsim {

TextLines linesOf(std::string_view text) {
  TextLines lines;
  for (int number = 1; !text.empty(); ++number) {
    if (const std::string_view line = trim(takeLine(text)); !line.empty() && !startsComment(line)) {
      lines.push_back({number, line});
    }
  }
  return lines;
}

bool startsBrokenValue(std::string_view text) {
  constexpr std::array values{"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"};
  return std::ranges::any_of(values, [&](const char* value) { return text.starts_with(value); });
}

bool startsComment(std::string_view text) {
  return (text.starts_with('#') && !startsBrokenValue(text)) || text.starts_with('%') ||
         text.starts_with("//");
}

bool isRunOfNumbers(std::string_view text) {
  return text.find_first_not_of("0123456789 \t;()[]") == std::string_view::npos &&
         text.find_first_of("0123456789") != std::string_view::npos && !toInteger(text);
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
