#include "fabricsim/base/delimiter.hpp"

#include <algorithm>
#include <optional>

#include "fabricsim/base/error.hpp"
#include "fabricsim/base/text.hpp"

namespace fabricsim {
namespace {

constexpr int mostLinesSampled = 1000;

bool hasUnquoted(std::string_view line, char delimiter) {
  bool quoted = false;
  return std::ranges::any_of(line, [&](char letter) {
    quoted = quoted != (letter == '"');
    return !quoted && (letter == delimiter || (delimiter == ' ' && letter == '\t'));
  });
}

/// Nothing unless it gives several fields.
std::optional<CsvRecord> splitLine(std::string_view line, char delimiter) {
  try {
    const auto records =
        hasUnquoted(line, delimiter) ? parseRows(line, delimiter) : std::vector<CsvRecord>();
    return !records.empty() && records[0].fields.size() > 1 ? std::optional(records[0])
                                                            : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;  // Its quotes do not pair up with this delimiter.
  }
}

/// Split at a comma, "0 1 2,5" leaves numbers together. Split at blanks, "0 | 1" leaves a mark.
bool isWrongSplit(const std::vector<std::string>& fields, char delimiter) {
  const std::string& first = fields.front();
  if (delimiter == ',') {
    const std::size_t lastGap = first.find_last_of(" \t");
    const bool endsWithDecimalComma = fields.size() == 2 && first.find_first_of(" \t") < lastGap &&
                                      toInteger(first.substr(lastGap + 1)) && toInteger(fields[1]);
    return endsWithDecimalComma ||
           (first.find_first_not_of("0123456789 \t([") == std::string::npos &&
            lastGap != std::string::npos);
  }
  return delimiter != ';' && std::any_of(fields.begin(), fields.end() - 1, [](const auto& field) {
           return field.ends_with(',') || field.ends_with('|');
         });
}

/// For each of the delimiters, the number of lines that it suits.
std::vector<int> linesSuited(std::string_view text, std::string_view delimiters,
                             const std::function<bool(const CsvRecord&, char)>& suits) {
  std::vector<int> counts(delimiters.size());
  for (int sampled = 0; !text.empty() && sampled < mostLinesSampled;) {
    const std::string_view line = takeLine(text);
    sampled += line.empty() || line.starts_with('#') ? 0 : 1;
    std::vector<std::string> row;
    for (std::size_t index = 0; index < delimiters.size(); ++index) {
      const std::optional<CsvRecord> record = splitLine(line, delimiters[index]);
      // Tabs and blanks may give the same row, and then both suit.
      if (record && (row.empty() || row == record->fields) && suits(*record, delimiters[index])) {
        row = record->fields;
        ++counts[index];
      }
    }
  }
  return counts;
}

}  // namespace

char delimiterOf(std::string_view text, Blanks blanks, const RowTest& isRow) {
  const std::string_view delimiters = blanks == Blanks::MaySeparate ? ";\t, |" : ";\t,|";
  std::vector<int> counts =
      linesSuited(text, delimiters, [&](const CsvRecord& record, char delimiter) {
        return !isWrongSplit(record.fields, delimiter) && (!isRow || isRow(record));
      });
  // With no good row, any split lets the reader name the field that is wrong.
  if (std::ranges::max(counts) == 0) {
    counts = linesSuited(text, delimiters, [](const CsvRecord& record, char /*delimiter*/) {
      return !record.fields.front().starts_with('#');
    });
  }
  const auto best = std::ranges::max_element(counts);
  return *best == 0 ? ',' : delimiters[best - counts.begin()];
}

std::vector<CsvRecord> parseRows(std::string_view text, char delimiter) {
  std::vector<CsvRecord> records = delimiter == ' '
                                       ? parseCsv(replaceAll(std::string(text), "\t", " "), ' ')
                                       : parseCsv(text, delimiter);
  for (CsvRecord& record : records) {
    while (record.fields.back().empty()) {
      record.fields.pop_back();
    }
  }
  return records;
}

}  // namespace fabricsim
