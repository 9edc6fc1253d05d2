#pragma once

#include <algorithm>
#include <string_view>

#include "fabricsim/base/value_kinds.hpp"

namespace fabricsim {

/// Goes through the words of one line, without copying any.
class WordCursor {
 public:
  /// Each of the `marks` is a word by itself.
  explicit WordCursor(std::string_view line, std::string_view marks = "")
      : rest_(line), marks_(marks) {
    advance();
  }

  bool atEnd() const { return word_.empty(); }
  std::string_view peek() const { return word_; }

  /// Throws an InputError, which names `what`, if the line has ended.
  std::string_view take(std::string_view what) {
    if (atEnd()) {
      throw InputError("it ends where {} should follow", what);
    }
    const std::string_view word = word_;
    advance();
    return word;
  }
  bool skip(std::string_view word) { return word_ == word && !take(word).empty(); }
  void expect(std::string_view word) {
    if (!skip(word)) {
      throw InputError("'{}' is expected{}", word,
                       atEnd() ? " at its end" : fmt::format(", not '{}'", word_));
    }
  }

  /// For a grammar that needs no blank between a keyword and a number, as in "cpu 3nic0".
  bool skipStart(std::string_view start) {
    return word_.starts_with(start) && !takeStart(start.size()).empty();
  }
  std::string_view takeNumber(std::string_view what) {
    const std::size_t length = word_.find_first_not_of("0123456789+-.eE");
    return length == 0 || atEnd() ? take(what) : takeStart(length);
  }

  std::int64_t takeInteger(std::string_view what, std::int64_t least, std::int64_t most) {
    return integerOf(take(what), what, least, most);
  }
  static std::int64_t integerOf(std::string_view word, std::string_view what, std::int64_t least,
                                std::int64_t most) {
    return withErrorPlace(what, [&] { return parseInteger(word, least, most); });
  }

 private:
  std::string_view takeStart(std::size_t length) {
    const std::string_view start = word_.substr(0, length);
    word_.remove_prefix(start.size());
    if (word_.empty()) {
      advance();
    }
    return start;
  }

  void advance() {
    const auto isBlank = [](char letter) { return letter == ' ' || letter == '\t'; };
    const auto* const start = std::ranges::find_if_not(rest_, isBlank);
    const auto* end = std::find_if(start, rest_.end(), [&](char letter) {
      return isBlank(letter) || std::ranges::find(marks_, letter) != marks_.end();
    });
    end += end == start && end != rest_.end() ? 1 : 0;
    word_ = {start, end};
    rest_ = {end, rest_.end()};
  }

  std::string_view rest_;
  std::string_view marks_;
  std::string_view word_;
};

}  // namespace fabricsim
