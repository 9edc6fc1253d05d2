#include "fabricsim/base/table/number_style.hpp"

#include <algorithm>
#include <cmath>

#include "fabricsim/base/error.hpp"
#include "fabricsim/base/text.hpp"

namespace fabricsim {
namespace {

constexpr std::string_view digits = "0123456789";

bool isDigits(std::string_view text) {
  return text.find_first_not_of(digits) == std::string_view::npos;
}

/// A cell cut into its sign, its digits with the marks among them, and what follows.
class WrittenNumber {
 public:
  explicit WrittenNumber(std::string_view cell) {
    sign_ = cell.substr(0, cell.starts_with('-') || cell.starts_with('+') ? 1 : 0);
    cell.remove_prefix(sign_.size());
    number_ = cell.substr(0, cell.find_first_not_of("0123456789.,' "));
    number_ = number_.substr(0, number_.find_last_of(digits) + 1);
    rest_ = cell.substr(number_.size());
  }

  bool hasMarks() const { return !isDigits(number_); }
  bool isBare() const { return !number_.empty() && !hasMarks() && rest_.empty(); }
  bool isBareHundreds() const { return isBare() && number_.size() == 3; }
  bool endsWithZero() const { return number_.ends_with('0') && rest_.empty(); }

  /// Nothing if it is no number under that decimal mark.
  std::optional<std::string> under(char decimalMark) const {
    const std::size_t mark = std::min(number_.size(), number_.find(decimalMark));
    const std::string_view fraction = number_.substr(std::min(number_.size(), mark + 1));
    std::string whole(number_.substr(0, mark));
    if (!isDigits(whole)) {
      const bool hasExponent = rest_.starts_with('e') || rest_.starts_with('E');
      const std::vector<std::string> groups = split(whole, whole[whole.find_first_not_of(digits)]);
      const auto isFull = [](const std::string& group) { return group.size() == 3; };
      if (hasExponent || groups[0].empty() || groups[0].size() > 3 || groups[0][0] == '0' ||
          !std::all_of(groups.begin() + 1, groups.end(), isFull)) {
        return std::nullopt;
      }
      whole = join(groups, "");
    }
    if (!isDigits(whole) || !isDigits(fraction)) {
      return std::nullopt;
    }
    return fmt::format("{}{}{}{}{}", sign_, whole, fraction.empty() ? "" : ".", fraction, rest_);
  }

 private:
  std::string_view sign_;
  std::string_view number_;
  std::string_view rest_;
};

/// What the cells of one column tell.
struct Evidence {
  void add(std::string_view cell) {
    const WrittenNumber number(cell);
    hasBare = hasBare || number.isBare();
    hasHundreds = hasHundreds || number.isBareHundreds();
    if (!number.hasMarks()) {
      return;
    }
    const std::optional<std::string> byPoint = number.under('.');
    const std::optional<std::string> byComma = number.under(',');
    points += byPoint && !byComma ? 1 : 0;
    commas += byComma && !byPoint ? 1 : 0;
    if (byPoint && byComma && byPoint != byComma) {
      (cell.find('.') != std::string_view::npos ? doubtsPoint : doubtsComma) = true;
      wouldBeFraction = wouldBeFraction || (toReal(cell) && !cell.ends_with(".000"));
      endsWithZero = endsWithZero || number.endsWithZero();
    }
  }

  /// No program writes the fractions 1.500 and 2 side by side, and 1.234 beside 900 is suspect.
  bool suggestsGroups() const { return hasBare && (endsWithZero || hasHundreds); }

  std::int64_t points = 0;
  std::int64_t commas = 0;
  bool doubtsPoint = false;
  bool doubtsComma = false;
  bool wouldBeFraction = false;
  bool hasBare = false;
  bool hasHundreds = false;
  bool endsWithZero = false;
};

}  // namespace

NumberStyle::NumberStyle(const Table& table, const std::vector<std::size_t>& columns,
                         bool areWhole) {
  std::int64_t points = 0;
  std::int64_t commas = 0;
  // Commas, blanks and tabs stand between the cells where the decimal mark is a point.
  const bool commasSeparate = table.delimiter() == ',';
  bool pointIsSafe = commasSeparate || table.delimiter() == ' ' || table.delimiter() == '\t';
  for (const std::size_t column : columns) {
    Evidence evidence;
    for (const TableRow& row : table.body()) {
      evidence.add(row[column]);
    }
    points += evidence.points;
    commas += evidence.commas;
    // Semicolons go with decimal commas, and a count is not 1.5.
    commas += table.delimiter() == ';' && areWhole && evidence.wouldBeFraction ? 1 : 0;
    pointIsSafe = pointIsSafe &&
                  !(evidence.doubtsPoint && evidence.suggestsGroups() && !commasSeparate) &&
                  !(evidence.doubtsComma && !(evidence.suggestsGroups() && commasSeparate));
  }
  isProven_ = points + commas > 0;
  if (isProven_ || pointIsSafe) {
    decimalMark_ = commas > points ? ',' : '.';
  }
}

std::string NumberStyle::plain(std::string_view cell) const {
  const WrittenNumber number(cell);
  if (!number.hasMarks()) {
    return std::string(cell);
  }
  const std::optional<std::string> byPoint = number.under('.');
  const std::optional<std::string> byComma = number.under(',');
  if (!decimalMark_ && byPoint && byComma && byPoint != byComma) {
    throw InputError(
        "'{}' may be {} or {}, as its mark may be a decimal mark or separate thousands; save the "
        "numbers without thousands separators, with a decimal point and commas between the fields",
        cell, *byPoint, *byComma);
  }
  const std::optional<std::string>& meant = hasDecimalComma() ? byComma : byPoint;
  if (!meant && (byPoint || byComma)) {
    throw InputError(
        "'{}' does not have the decimal mark '{}' of the other numbers; write all alike", cell,
        decimalMark_.value_or('.'));
  }
  // Once it is sure to be a fraction, "1.000" can pass for a whole number.
  const bool isSurelyWhole = isProven_ && meant && meant->ends_with(".000");
  return isSurelyWhole ? meant->substr(0, meant->size() - 4) : meant.value_or(std::string(cell));
}

std::optional<std::int64_t> wholeNumberIn(std::string_view text) {
  if (const std::optional<std::int64_t> integer = toInteger(text)) {
    return integer;
  }
  const std::optional<double> real = toReal(text);
  const bool isWhole = real && *real == std::floor(*real) && std::abs(*real) < 1e15 &&
                       (*real == 0 || !text.ends_with(".000"));
  return isWhole ? std::optional(static_cast<std::int64_t>(*real)) : std::nullopt;
}

}  // namespace fabricsim
