#pragma once

#include <string>
#include <string_view>

namespace fabricsim {

/// The name of a column that a program's own study writes and its chart reads, with the type that
/// it reads. The columns of the built-in studies are declared in columns.toml.
template <typename Value>
struct Column {
  constexpr operator std::string_view() const { return name; }

  std::string_view name;
};

using TextColumn = Column<std::string>;
using NumberColumn = Column<double>;

}  // namespace fabricsim
