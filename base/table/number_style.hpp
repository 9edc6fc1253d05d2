#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fabricsim/base/table/table.hpp"

namespace fabricsim {

/// How a table writes its numbers: with a decimal point or a decimal comma, and perhaps in groups
/// of thousands. Numbers such as 0,5 and 1,234.5 show which; 1.500 does not.
class NumberStyle {
 public:
  NumberStyle() = default;
  /// Judges by the cells of those columns, which may be known to hold whole numbers.
  NumberStyle(const Table& table, const std::vector<std::size_t>& columns, bool areWhole = false);

  /// With a decimal point and without groups, and with any unit that follows. Text that is no
  /// number stays as it is. Throws an InputError if it could be either of two numbers.
  std::string plain(std::string_view cell) const;
  bool hasDecimalComma() const { return decimalMark_ == ','; }

 private:
  /// None if neither a cell nor the delimiter shows it.
  std::optional<char> decimalMark_;
  /// Whether a cell does.
  bool isProven_ = false;
};

/// Also of the "7.0" and "1e3" of spreadsheets, but not of "1.000", which may be a thousand.
std::optional<std::int64_t> wholeNumberIn(std::string_view text);

}  // namespace fabricsim
