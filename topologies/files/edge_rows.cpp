#include "fabricsim/topologies/files/edge_rows.hpp"

#include <algorithm>

#include "fabricsim/base/csv_reader.hpp"

namespace fabricsim {
namespace {

constexpr std::string_view gaps = " \t,;";

bool isGap(char letter) { return std::ranges::find(gaps, letter) != gaps.end(); }

/// Rewrites 'rack 1' as "rack 1". An apostrophe that does not enclose a whole field stays.
std::string withDoubleQuotes(std::string_view text) {
  std::string rewritten;
  bool quoted = false;
  for (std::size_t place = 0; place < text.size(); ++place) {
    const bool opens = !quoted && text[place] == '\'' && (place == 0 || isGap(text[place - 1]));
    const std::size_t close = opens ? text.find('\'', place + 1) : std::string_view::npos;
    if (close != std::string_view::npos && (close + 1 == text.size() || isGap(text[close + 1]))) {
      const std::string inner(text.substr(place + 1, close - place - 1));
      rewritten += '"' + replaceAll(inner, "\"", "\"\"") + '"';
      place = close;
    } else {
      quoted = quoted != (text[place] == '"');
      rewritten += text[place];
    }
  }
  return rewritten;
}

/// The text after a key of a Python dictionary.
std::string valueOf(std::string_view dictionary, std::string_view key) {
  const std::size_t place = dictionary.find(fmt::format("'{}':", key));
  if (place == std::string_view::npos) {
    return "";
  }
  const std::string_view rest = dictionary.substr(place + key.size() + 3);
  return std::string(trim(rest.substr(0, rest.find_first_of(",}"))));
}

/// Up to a comment or a dictionary, unless that stands between quotes.
std::size_t endOfFields(std::string_view text) {
  bool quoted = false;
  for (std::size_t place = 1; place < text.size(); ++place) {
    quoted = quoted != (text[place - 1] == '"');
    // "2#far" is a number and a comment, and "rack#2" is a name.
    const bool endsNumbers = text[place] == '#' && text.find_first_of(gaps) < place &&
                             isRunOfNumbers(text.substr(0, place));
    if (!quoted && (isGap(text[place - 1]) || endsNumbers) &&
        (startsComment(text.substr(place)) || text[place] == '{')) {
      return place;
    }
  }
  return text.size();
}

EdgeRow rowOf(const TextLine& line, char delimiter) {
  EdgeRow row{line.number};
  std::string text = withDoubleQuotes(line.text);
  const std::size_t end = endOfFields(text);
  if (const std::string tail = replaceAll(text.substr(end), "\"", "'"); tail.starts_with('{')) {
    row.weight = valueOf(tail, "weight");
    row.latency = valueOf(tail, tail.find("'latency':") != std::string::npos ? "latency" : "delay");
  }
  // A row may end with a mark that is not its delimiter, as "0 1;" does.
  text.resize(text.find_last_not_of(gaps, end - 1) + 1);
  std::replace(text.begin(), text.end(), '\t', delimiter == ' ' ? ' ' : '\t');
  if (std::ranges::count(text, '"') % 2 == 1) {
    throw InputError("line {}: a quote is never closed", line.number);
  }
  if (std::vector<CsvRecord> records = parseCsv(text, delimiter); !records.empty()) {
    row.fields = std::move(records.front().fields);
    while (row.fields.back().empty()) {
      row.fields.pop_back();
    }
  }
  return row;
}

/// Spaces split the most lines where tabs and spaces are mixed, and yield to any other on a tie.
/// A comma yields to those that go with decimal commas.
char delimiterOf(const TextLines& lines) {
  const auto sampleEnd = lines.begin() + std::min<std::ptrdiff_t>(std::ssize(lines), 1000);
  const auto linesSplitBy = [&](char delimiter) {
    std::ptrdiff_t score = 0;
    for (auto line = lines.begin(); line != sampleEnd; ++line) {
      const std::vector<std::string> fields = rowOf(*line, delimiter).fields;
      // "0, 1" splits at the space too, but leaves the comma behind. "0 1 2,5" splits at the
      // comma too, but leaves numbers together.
      const bool clean = std::ranges::none_of(fields, [&](const std::string& field) {
        return (delimiter == ' ' && (field.ends_with(',') || field.ends_with(';'))) ||
               (isRunOfNumbers(field) && field.find_first_of(" \t;") != std::string::npos);
      });
      score += fields.size() >= 2 && clean ? 1 : 0;
    }
    return score;
  };
  constexpr std::string_view delimiters = ";\t, ";
  return *std::ranges::max_element(delimiters, {}, linesSplitBy);
}

}  // namespace

std::optional<std::int64_t> numberIn(std::string_view field) {
  return toInteger(field.substr(0, field.size() - (field.ends_with(".0") ? 2 : 0)));
}

bool startsWithNumbers(const EdgeRow& row) {
  return row.fields.size() >= 2 && numberIn(row.fields[0]) && numberIn(row.fields[1]);
}

std::ptrdiff_t rowsNaming(Rows rows, const std::string& name, const EdgeRow& except) {
  return std::ranges::count_if(rows, [&](const EdgeRow& row) {
    return std::ranges::count(row.fields, name) > 0 && row.fields != except.fields;
  });
}

std::vector<EdgeRow> edgeRowsOf(const TextLines& lines) {
  const char delimiter = delimiterOf(lines);
  std::vector<EdgeRow> rows;
  for (const TextLine& line : lines) {
    if (EdgeRow row = rowOf(line, delimiter); !row.fields.empty()) {
      rows.push_back(std::move(row));
    }
  }
  return rows;
}

}  // namespace fabricsim
