#pragma once

#include <string>
#include <vector>

namespace fabricsim {

/// The names of the columns come first.
using TextTable = std::vector<std::vector<std::string>>;

/// Whether a column holds names that users choose. Those are never rounded, however they look.
bool holdsNames(const std::string& column);

/// The main columns, or all if none is named. Each value stands beside its interval, rounded to the
/// digits that the interval supports.
TextTable leadingTable(const TextTable& table, const std::vector<std::string>& mainColumns);

}  // namespace fabricsim
