#include "fabricsim/topologies/files/edge_evidence.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <unordered_map>

#include "fabricsim/base/error.hpp"
#include "fabricsim/base/table/number_style.hpp"
#include "fabricsim/base/text.hpp"
#include "fabricsim/topologies/files/readers.hpp"
#include "fabricsim/topologies/topology.hpp"

namespace fabricsim {
namespace {

using EdgeRows = std::span<const TableRow>;

bool joinsNumbers(const TableRow& row) { return wholeNumberIn(row[0]) && wholeNumberIn(row[1]); }

bool isProse(const TableRow& row) {
  const std::string text = join(row.texts(), " ");
  const std::vector<std::string> words = wordsOf(text);
  const auto first = static_cast<unsigned char>(trim(text).front());
  const bool isSetting = text.find('=') != std::string::npos ||
                         (!words.empty() && words.size() <= 4 && toReal(words.back()));
  return (std::isalpha(first) != 0 || first > 0x7f) && !isSetting;
}

/// Such as "spine" or "sw3", which no format has for a keyword.
bool soundsLikeDevice(std::string_view name) {
  static const std::set<std::string> roles{"agg", "core", "hub", "leaf", "spine", "tor"};
  const auto first = static_cast<unsigned char>(name.empty() ? ' ' : name.front());
  return roles.contains(canonicalName(name)) ||
         (std::isalpha(first) != 0 && name.find_first_of("0123456789") != std::string_view::npos);
}

/// The graph that the rows would make.
class Outline {
 public:
  explicit Outline(EdgeRows rows) {
    for (const TableRow& row : rows) {
      const std::uint32_t from = meet(row[0], 0);
      const std::uint32_t to = meet(withoutRemark(row[1]), 1);
      links_.emplace_back(std::minmax(from, to));
    }
    std::sort(links_.begin(), links_.end());
    links_.erase(std::unique(links_.begin(), links_.end()), links_.end());
  }

  std::int64_t vertexCount() const { return std::ssize(degrees_); }
  std::int64_t numberCount() const { return std::ssize(numbers_); }
  std::uint32_t degreeOf(std::string_view name) const { return degrees_[words_.at(name)]; }

  /// Whether it has enough links to hang together.
  bool mayBeConnected() const { return std::ssize(links_) + 1 >= vertexCount(); }
  /// Whether its vertices are 0 to n − 1, or 1 to n.
  bool isNumberedThrough() const {
    return words_.empty() && (lowest_ == 0 || lowest_ == 1) &&
           highest_ - lowest_ + 1 == numberCount();
  }
  /// Whether one column has only numbers, and the other has keywords or labels.
  bool labelsNumbers() const {
    return columns_[0].hasWords != columns_[1].hasWords && !namesDevices();
  }
  /// Whether it is a tree in which no word is in both columns, as in a list of commands.
  bool isListOfPairs() const {
    const auto isLetter = [](const auto& word) { return word.first.size() == 1; };
    return numbers_.empty() && links_.size() > 2 && std::ssize(links_) < vertexCount() &&
           std::ranges::count(columnsOf_, 3) == 0 && !namesDevices() &&
           !std::ranges::all_of(words_, isLetter);
  }

 private:
  struct Column {
    bool hasWords = false;
    bool hasOtherThanDevices = false;
  };

  bool namesDevices() const {
    return std::ranges::any_of(
        columns_, [](Column column) { return column.hasWords && !column.hasOtherThanDevices; });
  }

  std::uint32_t meet(std::string_view name, std::size_t column) {
    const auto next = static_cast<std::uint32_t>(degrees_.size());
    const std::optional<std::int64_t> number = wholeNumberIn(name);
    const std::uint32_t id = number ? numbers_.try_emplace(*number, next).first->second
                                    : words_.try_emplace(name, next).first->second;
    if (id == next) {
      degrees_.emplace_back();
      columnsOf_.emplace_back();
      checkSizeLimits(static_cast<double>(degrees_.size()) / 2, 0, 0);
    }
    ++degrees_[id];
    columnsOf_[id] |= 1U << column;
    lowest_ = std::min(lowest_, number.value_or(lowest_));
    highest_ = std::max(highest_, number.value_or(highest_));
    // Names such as 0.0 and 0.1 are of one kind.
    if (Column& seen = columns_.at(column); !toReal(name)) {
      seen = {true, seen.hasOtherThanDevices || !soundsLikeDevice(name)};
    }
    return id;
  }

  std::unordered_map<std::int64_t, std::uint32_t> numbers_;
  std::unordered_map<std::string_view, std::uint32_t> words_;
  std::vector<std::uint32_t> degrees_;
  /// A bit for each column in which the vertex stands.
  std::vector<unsigned> columnsOf_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> links_;
  std::int64_t lowest_ = INT64_MAX;
  std::int64_t highest_ = -1;
  std::array<Column, 2> columns_{};
};

void rejectSettings(EdgeRows rows) {
  for (const TableRow& row : rows) {
    for (const std::string_view end : {row[0], row[1]}) {
      if (!end.empty() && end.find_first_not_of("-<>=:|*") == std::string_view::npos) {
        throw InputError("line {}: '{}' stands where a switch is expected", row.line, end);
      }
    }
  }
  if (std::ranges::all_of(rows, [](const TableRow& row) {
        return row[0].find('=', 1) != std::string_view::npos || row[0].ends_with(':');
      })) {
    throw InputError("line {}: every row looks like a setting and its value", rows.front().line);
  }
}

/// As "vertices links", or Matrix Market's "rows columns entries".
void rejectCounts(EdgeRows rows) {
  const TableRow& first = rows.front();
  const EdgeRows rest = rows.subspan(1);
  const auto countsRows = [&](std::size_t column) {
    return toInteger(first[column]) == std::ssize(rest);
  };
  if (rest.size() < 2 || !joinsNumbers(first) ||
      !(countsRows(0) || countsRows(1) || countsRows(2))) {
    return;
  }
  const Outline outline(rest);
  const bool isShorter = first.size() == 2 && std::ranges::all_of(rest, [](const TableRow& row) {
                           return row.size() > 2;
                         });
  const bool fitsMatrix = std::ranges::all_of(rest, [&](const TableRow& row) {
    return toInteger(row[0]) > 0 && toInteger(row[0]) <= toInteger(first[0]) &&
           toInteger(row[1]) > 0 && toInteger(row[1]) <= toInteger(first[1]);
  });
  if (isShorter || (countsRows(1) && toInteger(first[0]) >= outline.vertexCount()) ||
      (countsRows(2) && fitsMatrix)) {
    throw InputError(
        "line {}: it may be a link, or count the vertices and links; start counts with #",
        first.line);
  }
}

}  // namespace

EdgeRows withoutTitles(EdgeRows rows) {
  constexpr std::size_t maxTitles = 5;
  const EdgeRows top = rows.first(std::min(rows.size(), maxTitles + 1));
  const auto numbers = std::ranges::find_if(top, joinsNumbers) - top.begin();
  // Words above rows of nothing but numbers are no link.
  const bool isNumbered =
      numbers < std::ssize(top) && std::ranges::all_of(rows.subspan(numbers), joinsNumbers);
  const auto couldBeLink = [](const TableRow& row) {
    return row.size() == 2 || (row.size() == 3 && row[2].find_first_of("0123456789{.-") == 0);
  };
  const auto body = std::ranges::find_if(
      top, [&](const TableRow& row) { return !isProse(row) || (!isNumbered && couldBeLink(row)); });
  // Titles stand above a link. Without one, the first row is the one to blame.
  return body != top.end() && couldBeLink(*body) ? rows.subspan(body - top.begin()) : rows;
}

void checkRowsAreLinks(EdgeRows rows, bool hasNamedHosts) {
  rejectSettings(rows);
  if (hasNamedHosts && !std::ranges::all_of(rows, joinsNumbers)) {
    return;
  }
  rejectCounts(rows);
  const auto wordy = std::ranges::find_if_not(rows, joinsNumbers);
  if (rows.size() > 2 && std::ranges::count_if(rows, joinsNumbers) == std::ssize(rows) - 1) {
    throw InputError("line {}: it has a word or a fraction, and every other line has whole numbers",
                     wordy->line);
  }
  const Outline outline(rows);
  if (outline.labelsNumbers()) {
    throw InputError(
        "line {}: words keep to one column beside numbers, like settings and their values",
        wordy->line);
  }
  if (!outline.mayBeConnected() && !outline.isNumberedThrough() && !hasNamedHosts) {
    throw InputError("its {} rows have {} different names, too many to hang together as a network",
                     rows.size(), outline.vertexCount());
  }
  if (outline.isListOfPairs()) {
    throw InputError(
        "no name is in both columns and no links form a cycle, so it may be any list of pairs");
  }
  const TableRow& first = rows.front();
  if (rows.size() > 1 && !wholeNumberIn(first[0]) && !wholeNumberIn(withoutRemark(first[1])) &&
      outline.degreeOf(first[0]) + outline.degreeOf(withoutRemark(first[1])) == 2) {
    throw InputError(
        "line {}: no other row has its names, so it may be a link, a title or a header",
        first.line);
  }
}

}  // namespace fabricsim
