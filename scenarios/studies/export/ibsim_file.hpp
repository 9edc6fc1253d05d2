#pragma once

#include "fabricsim/faults/fault_set.hpp"
#include "fabricsim/topologies/files/network_writers.hpp"

namespace fabricsim {

/// What survives, as ibnetdiscover would print it and as ibsim reads it. It has the same addresses
/// and port numbers as the network's forwarding tables. A link without a speed has `usualGbps`
/// times its rate. Its head gives ibsim's flags, and what ibsim cannot hold. Throws an InputError
/// if it is too large.
WrittenNetwork writeIbsim(const FaultSet& faults, double usualGbps);

}  // namespace fabricsim
