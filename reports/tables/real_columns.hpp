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

/// The name of the same figure in real units; empty if it has none.
std::string realTwinOf(std::string_view column);

/// Appends the row's times in nanoseconds or seconds and its loads in Gb/s, and then those units.
/// Without units, the row stays as it is.
Row withRealColumns(Row row, const std::optional<Units>& units);

}  // namespace fabricsim
