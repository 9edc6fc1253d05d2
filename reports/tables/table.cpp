#include "fabricsim/reports/tables/table.hpp"

#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace fabricsim {

Cell::Cell(double number) {
  if (std::isfinite(number)) {
    value_ = number;
  }
}

std::string Cell::text(int digits) const {
  return std::visit(
      [&]<typename Held>(const Held& held) -> std::string {
        if constexpr (std::is_same_v<Held, std::monostate>) {
          return "";
        } else if constexpr (std::is_same_v<Held, double>) {
          return fmt::format("{:.{}g}", held, digits);
        } else if constexpr (std::is_same_v<Held, List> || std::is_same_v<Held, Words>) {
          return fmt::to_string(fmt::join(held, " "));
        } else {
          return fmt::to_string(held);
        }
      },
      value_);
}

}  // namespace fabricsim
