#pragma once

#include "fabricsim/base/units.hpp"
#include "fabricsim/reports/tables/column.hpp"
#include "fabricsim/reports/tables/table.hpp"

namespace fabricsim {

namespace columns {
inline constexpr OptionalColumn cycleNanoseconds{"cycle_ns"};
/// Of one flit a cycle.
inline constexpr OptionalColumn bandwidthGbps{"bandwidth_gbps"};
}  // namespace columns

/// Appends the row's times in nanoseconds or seconds and its loads in Gb/s, and then those units.
Row withRealColumns(Row row, const Units& units);

}  // namespace fabricsim
