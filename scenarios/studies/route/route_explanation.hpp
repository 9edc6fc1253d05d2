#pragma once

#include <string>

#include "fabricsim/base/units.hpp"
#include "fabricsim/faults/reachability.hpp"
#include "fabricsim/sim/journeys/journeys.hpp"

namespace fabricsim {

/// A journey told step by step, with where and why it ended if the packet was dropped.
std::string explainRoute(const Journey& journey, Outcome outcome, const FaultSet& faults);
/// The same, with the latency also in real units, if there are any.
std::string explainRouteIn(const std::optional<Units>& units, const Journey& journey,
                           Outcome outcome, const FaultSet& faults);

}  // namespace fabricsim
