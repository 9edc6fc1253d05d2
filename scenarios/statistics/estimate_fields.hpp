#pragma once

#include "fabricsim/reports/tables/declared_columns.hpp"
#include "fabricsim/reports/tables/table.hpp"
#include "fabricsim/scenarios/statistics/intervals.hpp"

namespace fabricsim {

/// A value and the ends of its interval, which columns.toml must declare.
inline Row estimateFields(std::string_view column, const Cell& value,
                          const std::optional<Interval>& range,
                          Field::Rank rankOfEnds = Field::Rank::Detail,
                          Field::Rank rank = Field::Rank::Main) {
  const DeclaredColumn& declared = declaredColumn(column);
  return {{declared.name, value, rank},
          {declaredColumn(declared.low).name, partOf(range, &Interval::low), rankOfEnds},
          {declared.high, partOf(range, &Interval::high), rankOfEnds}};
}

}  // namespace fabricsim
