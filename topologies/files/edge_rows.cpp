#include "fabricsim/topologies/files/edge_rows.hpp"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "fabricsim/base/delimiter.hpp"

namespace fabricsim {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
constexpr std::string_view gaps = " \t,;";
constexpr std::string_view gapsOfWords = " \t";

bool isOneOf(char letter, std::string_view letters) { return letters.find(letter) != nowhere; }

/// The length of the 'rack 1' or (0, 1) that the text starts with, or 0.
std::size_t enclosedLength(std::string_view text) {
  if (text.starts_with('\'')) {
    return text.find('\'', 1) + 1;
  }
  int depth = 0;
  for (std::size_t place = 0; text.starts_with('(') && place < text.size(); ++place) {
    depth += static_cast<int>(text[place] == '(') - static_cast<int>(text[place] == ')');
    if (depth == 0) {
      return place + 1;
    }
  }
  return 0;
}

/// Puts double quotes round each field that stands in single quotes or is a tuple.
std::string withDoubleQuotes(std::string_view text, std::string_view delimiters) {
  std::string rewritten;
  bool quoted = false;
  bool startsField = true;
  while (!text.empty()) {
    const std::size_t length = startsField && !quoted ? enclosedLength(text) : 0;
    if (length > 0 && (length == text.size() || isOneOf(text[length], gaps) ||
                       isOneOf(text[length], delimiters))) {
      const std::string name(text[0] == '(' ? text.substr(0, length) : text.substr(1, length - 2));
      rewritten += '"' + replaceAll(name, "\"", "\"\"") + '"';
      text.remove_prefix(length);
      startsField = false;
    } else {
      quoted = quoted != (text[0] == '"');
      startsField = isOneOf(text[0], delimiters) || (startsField && text[0] == ' ');
      rewritten += text[0];
      text.remove_prefix(1);
    }
  }
  return rewritten;
}

bool startsDictionary(std::string_view text) {
  const std::string_view rest = trim(text.substr(1));
  return text[0] == '{' && (rest.starts_with('}') || rest.find(':') != nowhere) &&
         isOneOf(rest[0], "}'\"");
}

/// Takes in a dictionary such as {'weight': 2, 'colour': 'red'}.
void readDictionary(std::string_view text, EdgeRow& row) {
  const std::string dictionary = replaceAll(std::string(text), "\"", "'");
  for (std::size_t end = dictionary.find("':"); end != nowhere;
       end = dictionary.find("':", end + 1)) {
    const std::size_t start = dictionary.rfind('\'', end - 1) + 1;
    const std::string key = dictionary.substr(start, end - start);
    const std::string value = replaceAll(
        std::string(
            trim(dictionary.substr(end + 2, dictionary.find_first_of(",}", end) - end - 2))),
        "'", "");
    if (key == "weight") {
      row.weight = value;
    } else if (key == "latency" || (key == "delay" && dictionary.find("'latency':") == nowhere)) {
      row.latency = value;
    } else {
      row.otherKeys.emplace_back(key, value);
    }
  }
}

/// How the lines of one file are laid out.
struct RowLayout {
  std::string_view delimiters;
  /// The fields of the shortest row.
  std::ptrdiff_t width = 2;
  /// The whole fields of all rows, once a mark has been in doubt.
  std::set<std::string, std::less<>> fields;
};

/// Between blanks a mark always starts a comment. Between other delimiters it may be part of a
/// name, as in "Rack #1", so it must follow a whole row and be set off from a word.
bool commentStartsAt(std::string_view text, std::size_t place, const RowLayout& layout,
                     EdgeRow& row) {
  const std::string_view before = trim(text.substr(0, place));
  const std::string_view rest = text.substr(place);
  if (!isOneOf(text[place - 1], gaps)) {
    // "2#far" is a number and a comment, and "rack#2" is a name.
    return rest[0] == '#' && before.find_first_of(gaps) != nowhere && isRunOfNumbers(before);
  }
  const auto settle = [&](bool isComment) {
    row.doubt = fmt::format(
        "'{}' is read as {}; if it belongs to a name, put the name in quotes, and if it is a "
        "comment, put spaces round its mark",
        rest, isComment ? "a comment" : "part of a name");
    return isComment;
  };
  const bool isOrdinal = toInteger(rest.substr(1, rest.find_first_of(" \t,;|") - 1)).has_value() &&
                         isOneOf(rest[1], "0123456789");
  if (layout.delimiters == gapsOfWords) {
    return !isOrdinal || toReal(before.substr(before.find_last_of(gaps) + 1)) || settle(true);
  }

  const std::ptrdiff_t fields = 1 + std::ranges::count_if(before, [&](char letter) {
                                  return isOneOf(letter, layout.delimiters);
                                });
  const std::string_view last = before.substr(before.find_last_of(layout.delimiters) + 1);
  const bool startsField = last.empty() || text[place - 1] == '\t';
  // In "core,50 % load" the number is part of a name.
  const bool followsNumber =
      toReal(last) && (fields > 2 || numberIn(text.substr(0, text.find_first_of(gaps))));
  const bool followsWord = !startsField && !followsNumber && !isOneOf(last.back(), "\",;");
  const bool standsAlone = rest.substr(0, rest.find(' ')).find_first_not_of("#%/") == nowhere;
  const bool endsRow = fields >= layout.width || rest.find_first_of(layout.delimiters) == nowhere;
  if (fields < 2 || !endsRow) {
    return false;
  }
  // Without the name "#2", the row "core,#2" would have only one end.
  if (fields == 2 && last.empty() && !standsAlone) {
    return settle(false);
  }
  // "b #far" is b if another row has b, but "Rack #2" may stand beside "Rack".
  return !followsWord || settle(standsAlone || (layout.fields.contains(trim(last)) && !isOrdinal));
}

/// The line without its comment and its dictionary, which goes to the row.
std::string fieldsIn(std::string_view line, const RowLayout& layout, EdgeRow& row) {
  std::string text = withDoubleQuotes(line, layout.delimiters);
  bool quoted = false;
  for (std::size_t place = 1; place < text.size(); ++place) {
    quoted = quoted != (text[place - 1] == '"');
    const std::string_view rest = std::string_view(text).substr(place);
    if (!quoted && rest[0] == '{' && isOneOf(text[place - 1], gaps) && startsDictionary(rest)) {
      readDictionary(rest, row);
      text.resize(place);
    } else if (!quoted && startsComment(rest) && commentStartsAt(text, place, layout, row)) {
      text.resize(place);
    }
  }
  // A row may end with a mark that is not its delimiter, as "0 1;" does.
  text.resize(text.find_last_not_of(gaps) + 1);
  return text;
}

char delimiterOfEdges(const TextLines& lines) {
  std::string sample;
  for (const TextLine& line : std::span(lines).first(std::min<std::size_t>(lines.size(), 1000))) {
    EdgeRow unused{line.number};
    sample += fieldsIn(line.text, {gaps}, unused) + '\n';
  }
  return delimiterOf(sample, Blanks::MaySeparate);
}

std::ptrdiff_t leastWidth(const TextLines& lines, char delimiter) {
  std::ptrdiff_t least = std::numeric_limits<std::ptrdiff_t>::max();
  for (const TextLine& line : lines) {
    const std::ptrdiff_t width =
        1 + std::ranges::count(line.text.substr(0, line.text.find_last_not_of(gaps)), delimiter);
    least = width > 1 ? std::min(least, width) : least;
  }
  return least;
}

std::vector<EdgeRow> splitRows(const TextLines& lines, const RowLayout& layout) {
  std::vector<EdgeRow> rows;
  for (const TextLine& line : lines) {
    EdgeRow row{line.number};
    const std::string text = fieldsIn(line.text, layout, row);
    if (std::ranges::count(text, '"') % 2 == 1) {
      throw InputError("line {}: a quote is never closed", line.number);
    }
    if (std::vector<CsvRecord> records = parseRows(text, layout.delimiters[0]); !records.empty()) {
      row.fields = std::move(records.front().fields);
      rows.push_back(std::move(row));
    }
  }
  return rows;
}

/// `names` are those of the network that was read without this comment line.
bool mayBeRow(std::string_view comment, bool isBelowRow,
              const std::unordered_set<std::string_view>& names) {
  const std::string_view name = comment.substr(0, comment.find_first_of(" \t,;|"));
  const std::size_t markLength = name.find_first_not_of("#%/");
  if (markLength == nowhere || name == comment) {
    return false;
  }
  const std::string_view unmarked = name.substr(markLength);
  const std::string_view rest = trim(comment.substr(name.size() + 1));
  const std::string_view other = trim(rest.substr(0, rest.find_first_of("\t,;|")));
  if (comment[name.size()] == ' ') {
    // Between blanks, this is also how prose starts, and how a link is commented out.
    const std::string_view word = other.substr(0, other.find(' '));
    return toInteger(unmarked) && !names.contains(unmarked) && names.contains(word) &&
           !toReal(word);
  }
  // At the top it is likelier a header, such as "#source,target".
  return isBelowRow || names.contains(name) || names.contains(other) || toInteger(unmarked);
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
  const char delimiter = delimiterOfEdges(lines);
  RowLayout layout{delimiter == ' ' ? gapsOfWords : std::string_view(&delimiter, 1),
                   leastWidth(lines, delimiter)};
  std::vector<EdgeRow> rows = splitRows(lines, layout);
  if (std::ranges::all_of(rows, &std::string::empty, &EdgeRow::doubt)) {
    return rows;
  }
  for (const EdgeRow& row : rows) {
    layout.fields.insert(row.fields.begin(), row.fields.end());
  }
  return splitRows(lines, layout);
}

void noteRowsInComments(std::string_view text, int firstRow, NetworkFile& file) {
  std::unordered_set<std::string_view> names;
  for (const GraphPlan::Switch& part : file.plan.switches) {
    names.insert(part.name);
  }
  for (const GraphPlan::Node& node : file.plan.nodes) {
    names.insert(node.host.empty() ? node.name : node.host);
  }
  TextLines doubtful;
  for (int number = 1; !text.empty(); ++number) {
    if (const std::string_view line = trim(takeLine(text));
        startsComment(line) && mayBeRow(line, number > firstRow, names)) {
      doubtful.push_back({number, line});
    }
  }
  if (!doubtful.empty()) {
    file.notes.push_back(fmt::format(
        "line {} is read as a comment{}; if '{}' is a link, put its first name in quotes, and if "
        "it is a comment, put a space after the mark",
        doubtful.front().number,
        doubtful.size() > 1 ? fmt::format(", as one of {} such lines", doubtful.size()) : "",
        doubtful.front().text));
  }
}

}  // namespace fabricsim
