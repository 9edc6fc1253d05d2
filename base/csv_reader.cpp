#include "fabricsim/base/csv_reader.hpp"

#include <algorithm>

#include "fabricsim/base/error.hpp"
#include "fabricsim/base/text.hpp"

namespace fabricsim {
namespace {

class CsvScanner {
 public:
  CsvScanner(std::string_view text, char delimiter) : rest_(text), delimiter_(delimiter) {}

  bool done() const { return rest_.empty(); }

  CsvRecord record() {
    CsvRecord record{line_, {field()}};
    while (skip(delimiter_)) {
      record.fields.push_back(field());
    }
    skip('\r');
    skip('\n');
    ++line_;
    return record;
  }

 private:
  bool skip(char letter) {
    const bool found = rest_.starts_with(letter);
    rest_.remove_prefix(found ? 1 : 0);
    return found;
  }

  std::string_view takeUpTo(std::string_view stops) {
    const std::string_view taken = rest_.substr(0, rest_.find_first_of(stops));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string quotedPart() {
    std::string text;
    for (bool more = true; more;) {
      text += takeUpTo("\"");
      if (!skip('"')) {
        throw InputError("line {}: a quote is never closed", line_);
      }
      more = skip('"');
      text += more ? "\"" : "";
    }
    line_ += static_cast<int>(std::ranges::count(text, '\n'));
    return text;
  }

  std::string field() {
    while (skip(' ')) {
    }
    std::string text = skip('"') ? quotedPart() : "";
    text += takeUpTo(std::string{delimiter_, '\r', '\n'});
    const std::string_view trimmed = trim(text);
    const bool guarded = trimmed.starts_with('\'') && looksLikeFormula(trimmed.substr(1));
    return std::string(trimmed.substr(guarded ? 1 : 0));
  }

  std::string_view rest_;
  char delimiter_;
  int line_ = 1;
};

}  // namespace

bool looksLikeFormula(std::string_view text) {
  return !text.empty() && std::string_view("=+-@\t\r").find(text[0]) != std::string_view::npos;
}

std::vector<CsvRecord> parseCsv(std::string_view text, char delimiter) {
  std::vector<CsvRecord> records;
  for (CsvScanner scanner(text, delimiter); !scanner.done();) {
    CsvRecord record = scanner.record();
    if (!std::ranges::all_of(record.fields, &std::string::empty)) {
      records.push_back(std::move(record));
    }
  }
  return records;
}

}  // namespace fabricsim
