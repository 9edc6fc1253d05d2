#pragma once

#include "fabricsim/faults/fault_set.hpp"

namespace fabricsim {

/// By the destination's rail and then by switch, the number of the port to take. A dead node has no
/// entries.
using ForwardingTable = IdVector<NodeId, IdVector<SwitchId, std::uint16_t>>;

/// The entry of the destination's own switch, and of those that cannot reach it.
inline constexpr std::uint16_t noEntry = std::numeric_limits<std::uint16_t>::max();

/// A table of shortest surviving paths that keeps the busiest channel light under uniform traffic,
/// counting the links' rates.
ForwardingTable balancedTable(const FaultSet& faults);

}  // namespace fabricsim
