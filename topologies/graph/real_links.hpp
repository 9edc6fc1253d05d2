#pragma once

#include <optional>

#include "fabricsim/topologies/graph/graph_plan.hpp"

// From the speeds and times that a file gives its links to rates and cycles.

namespace fabricsim {

/// The decimal number that a link's speed or time was read from.
double asWritten(float figure);

/// In bytes per second: the commonest speed of its node links or, if those have none, of its other
/// links. Nothing if it has no speeds.
std::optional<double> usualSpeedOf(const GraphPlan& plan);

/// Whether any link has a speed or a time.
bool hasRealLinks(const GraphPlan& plan);

/// Sets the rates and delays by the plan's units. Throws an InputError for one that does not fit.
void convertRealLinks(GraphPlan& plan);

/// Afterwards: the link whose time has been changed the most, if by more than a twentieth.
std::optional<LinkTraits> worstRoundingOf(const GraphPlan& plan);

}  // namespace fabricsim
