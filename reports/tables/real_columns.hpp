#pragma once

#include "fabricsim/base/units.hpp"
#include "fabricsim/reports/tables/table.hpp"

namespace fabricsim {

/// Appends the row's times in nanoseconds or seconds and its loads in Gb/s, and then those units.
/// Without units, the row stays as it is.
Row withRealColumns(Row row, const std::optional<Units>& units);

}  // namespace fabricsim
