#include "fabricsim/base/table/cells.hpp"

#include <algorithm>
#include <array>

#include "fabricsim/base/csv_reader.hpp"
#include "fabricsim/base/error.hpp"
#include "fabricsim/base/plain_text.hpp"
#include "fabricsim/base/text.hpp"

namespace fabricsim {
namespace {

constexpr std::size_t maxCellsInRow = 1 << 20;

bool isBlank(char letter) { return letter == ' ' || letter == '\t'; }
bool isDigit(char letter) { return letter >= '0' && letter <= '9'; }
bool isAmong(char letter, std::string_view letters) {
  return std::ranges::find(letters, letter) != letters.end();
}

/// The length of the (0, 1) or {'a': [2]} that the text starts with, or 0.
std::size_t bracketedLength(std::string_view text) {
  int depth = 0;
  for (std::size_t place = 0; place < text.size(); ++place) {
    depth += static_cast<int>(isAmong(text[place], "([{")) -
             static_cast<int>(isAmong(text[place], ")]}"));
    if (depth == 0) {
      return place + 1;
    }
  }
  return 0;
}

/// The same for 'rack 1', whose closing quote must end a word.
std::size_t quotedLength(std::string_view text) {
  const std::size_t length = text.find(text[0], 1) + 1;
  return length == text.size() || isAmong(text[length], " \t,;|") ? length : 0;
}

class RowScanner {
 public:
  RowScanner(std::string_view text, char delimiter, Dialect dialect, CellStore& store)
      : rest_(text), delimiter_(delimiter), isTyped_(dialect == Dialect::Typed), store_(store) {}

  bool done() const { return rest_.empty(); }
  bool isComment() const { return isComment_; }

  TableRow next() {
    nextLine();
    const int number = number_;
    const std::string_view start = trim(line_);
    isComment_ = isTyped_ && (startsComment(start) || start.starts_with("```"));
    line_ = isComment_ ? start : line_;
    mayEnclose_ = isTyped_;
    const std::size_t first = store_.ends.size() - 1;
    std::size_t size = 0;
    count_ = 0;
    for (bool more = true; more; more = skipDelimiter()) {
      const std::string_view text = cell();
      ++count_;
      if (!text.empty()) {
        if (first + count_ > Cells::maxCells || count_ > maxCellsInRow) {
          throw InputError("line {}: the table passes the limit of {} cells, or {} in a row",
                           number, Cells::maxCells, maxCellsInRow);
        }
        store_.ends.resize(first + count_, store_.ends.back());
        store_.ends.push_back(static_cast<std::uint32_t>(store_.letters.append(text).size()));
        size = count_;
      }
    }
    return {store_, number, first, size, count_};
  }

 private:
  void nextLine() {
    line_ = takeLine(rest_);
    ++number_;
  }

  bool isDelimiter(char letter) const {
    return letter == delimiter_ || (delimiter_ == ' ' && letter == '\t');
  }

  void skipBlanks() {
    while (!line_.empty() && isBlank(line_[0]) && (delimiter_ != '\t' || line_[0] == ' ')) {
      line_.remove_prefix(1);
    }
  }

  bool skipDelimiter() {
    const bool found = !line_.empty();
    line_.remove_prefix(found ? 1 : 0);
    return found;
  }

  std::string_view cell() {
    skipBlanks();
    std::string_view text;
    if (line_.starts_with('"') && !isComment_) {
      takeQuoted();
      text = trim(quoted_ += takePlain(true));
    } else {
      text = trim(takePlain(false));
      if (isTyped_ && text.size() > 1 && text[0] == '\'' && quotedLength(text) == text.size()) {
        return text.substr(1, text.size() - 2);
      }
    }
    return text.substr(text.starts_with('\'') && looksLikeFormula(text.substr(1)) ? 1 : 0);
  }

  /// It may go on over several lines.
  void takeQuoted() {
    const int start = number_;
    quoted_.clear();
    line_.remove_prefix(1);
    while (true) {
      const std::size_t quote = line_.find('"');
      quoted_ += line_.substr(0, quote);
      if (quote != std::string_view::npos) {
        line_.remove_prefix(quote + 1);
        if (!line_.starts_with('"')) {
          return;
        }
        quoted_ += '"';
        line_.remove_prefix(1);
      } else if (done()) {
        throw InputError("line {}: a quote is never closed", start);
      } else {
        quoted_.append(line_.data() + line_.size(), rest_.data());  // The end of the line.
        nextLine();
        checkIsNoRow(start);
      }
    }
  }

  /// A ditto mark or an inch sign in a remark would swallow the rows up to the next one.
  void checkIsNoRow(int start) const {
    const std::string_view inside = line_.substr(0, line_.find('"'));
    if (isTyped_ && static_cast<std::size_t>(std::ranges::count(inside, delimiter_)) >=
                        std::max<std::size_t>(2, count_)) {
      throw InputError("line {}: a quote is not closed, and the next line looks like a row", start);
    }
  }

  std::string_view takePlain(bool followsQuote) {
    std::size_t end = 0;
    while (end < line_.size() && !isDelimiter(line_[end])) {
      if (isTyped_ && !isComment_ && isAmong(line_[end], "#%/") &&
          commentStartsAt(end, followsQuote)) {
        line_ = line_.substr(0, end);
      } else {
        end += std::max<std::size_t>(1, mayEnclose_ ? enclosedLength(end) : 0);
      }
    }
    std::string_view text = line_.substr(0, end);
    line_.remove_prefix(end);
    // A typed row may end with a mark that is not its delimiter, as "0 1;" does.
    if (const std::string_view after = trim(line_);
        isTyped_ && (after.empty() || (delimiter_ == ' ' && startsComment(after)))) {
      text = text.substr(0, text.find_last_not_of(" \t,;") + 1);
    }
    return text;
  }

  std::size_t enclosedLength(std::size_t place) {
    if (isAmong(line_[place], "([{")) {
      const std::size_t length = bracketedLength(line_.substr(place));
      mayEnclose_ = length > 0;  // Or a line of open brackets would take quadratic time.
      return length;
    }
    return isAmong(line_[place], "'\"") && (place == 0 || isAmong(line_[place - 1], " \t,;|"))
               ? quotedLength(line_.substr(place))
               : 0;
  }

  /// A mark may also be part of a name, as in "Rack #1".
  bool commentStartsAt(std::size_t place, bool followsQuote) const {
    const std::string_view rest = line_.substr(place);
    const bool startsProse = rest.starts_with("# ") && rest.size() > 2 && !isDigit(rest[2]);
    if (!startsComment(rest) || (count_ == 0 && !startsProse)) {
      return false;
    }
    const std::string_view before = trim(line_.substr(0, place));
    const std::string_view words =
        rest.substr(std::min(rest.size(), rest.find_first_not_of("#%/")));
    const bool startsWithDigit = !words.empty() && isDigit(words[0]);
    if (place > 0 && !isBlank(line_[place - 1])) {
      return rest[0] == '#' && !startsWithDigit && toInteger(before);  // "2#far", but not "2#1"
    }
    if (delimiter_ != ' ') {
      const bool standsAlone = words.empty() || isBlank(words[0]);
      const bool followsValue =
          followsQuote || toReal(before) || (before.empty() && count_ > 1 && !startsWithDigit);
      const bool isPercentage =
          rest[0] == '%' && toReal(before) && (words.empty() || isDelimiter(words[0]));
      if (!(standsAlone || followsValue) || isPercentage || hasFurtherCells(words)) {
        return false;
      }
    }
    checkIsNoOrdinal(rest, words, before.empty() ? lastCell() : before);
    return true;
  }

  /// In prose, a blank follows a comma.
  bool hasFurtherCells(std::string_view words) const {
    const std::size_t delimiter = words.find(delimiter_);
    return delimiter < words.size() - 1 && words[delimiter + 1] != ' ';
  }

  std::string_view lastCell() const {
    return std::string_view(store_.letters)
        .substr(store_.ends[std::max<std::size_t>(2, store_.ends.size()) - 2]);
  }

  void checkIsNoOrdinal(std::string_view rest, std::string_view words,
                        std::string_view before) const {
    if (rest[0] == '#' && toInteger(words) && !toReal(before)) {
      throw InputError(
          "line {}: '{}' may be a comment, or part of a name; put a name in quotes, or remove the "
          "comment",
          number_, plainText(rest));
    }
  }

  std::string_view rest_;
  /// What is left of the present line.
  std::string_view line_;
  char delimiter_;
  bool isTyped_;
  CellStore& store_;
  int number_ = 0;
  /// The cells that the row has so far.
  std::size_t count_ = 0;
  bool isComment_ = false;
  bool mayEnclose_ = false;
  std::string quoted_;
};

}  // namespace

TableRow::TableRow(const CellStore& store, int lineNumber, std::size_t first, std::size_t size,
                   std::size_t writtenSize)
    : line(lineNumber),
      first_(static_cast<std::uint32_t>(first)),
      size_(static_cast<std::uint32_t>(size)),
      writtenSize_(static_cast<std::uint32_t>(writtenSize)),
      store_(&store) {}

std::string_view TableRow::operator[](std::size_t index) const {
  if (index >= size_) {
    return {};
  }
  const std::uint32_t start = store_->ends[first_ + index];
  return std::string_view(store_->letters).substr(start, store_->ends[first_ + index + 1] - start);
}

std::vector<std::string> TableRow::texts() const {
  std::vector<std::string> all;
  all.reserve(size_);
  for (std::size_t index = 0; index < size_; ++index) {
    all.emplace_back((*this)[index]);
  }
  return all;
}

bool TableRow::hasCellsOf(const TableRow& other) const {
  std::size_t same = 0;
  while (same < size_ && (*this)[same] == other[same]) {
    ++same;
  }
  return same == size_ && same == other.size_;
}

void TableRow::dropFront(std::size_t count) {
  const auto dropped = static_cast<std::uint32_t>(std::min<std::size_t>(count, size_));
  first_ += dropped;
  size_ -= dropped;
  writtenSize_ -= dropped;
}

Cells::Cells(std::string_view text, char delimiter, Dialect dialect) {
  for (RowScanner scanner(text, delimiter, dialect, *store_); !scanner.done();) {
    const TableRow row = scanner.next();
    if (row.size() > 0 && rows.size() + comments.size() == maxRows) {
      throw InputError("line {}: the table passes the limit of {} rows", row.line, maxRows);
    }
    if (row.size() > 0) {
      (scanner.isComment() ? comments : rows).push_back(row);
    }
  }
}

std::string_view withoutRemark(std::string_view name) {
  const std::size_t mark = name.find(" #");
  return mark == std::string_view::npos || toInteger(name.substr(mark + 2))
             ? name
             : trim(name.substr(0, mark));
}

bool startsBrokenValue(std::string_view text) {
  constexpr std::array values{"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"};
  return std::ranges::any_of(values, [&](const char* value) { return text.starts_with(value); });
}

bool startsComment(std::string_view text) {
  return (text.starts_with('#') && !startsBrokenValue(text)) || text.starts_with('%') ||
         text.starts_with("//");
}

}  // namespace fabricsim
