#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "fabricsim/topologies/files/plan_builder.hpp"

// The speeds, rates and delays that files give their links in columns, keys and attributes.

namespace fabricsim {

/// A latency in cycles, or with a unit of time. Throws an InputError.
void takeLatency(const std::string& text, LinkTraits& traits);

/// Whether it is a name such as "bandwidth", "speed_gbps", "latency_ns" or "flits_per_cycle".
bool namesLinkFigure(std::string_view name);

/// Tells whether the value is a figure of the kind that the name promises, and then stores it.
/// Throws an InputError for one that starts like a number and is none.
bool takeLinkFigure(const std::string& name, const std::string& value, LinkTraits& traits,
                    PlanBuilder& builder);

/// The end of a note on a name that is not read.
inline constexpr std::string_view linkFigureAdvice =
    "'latency' gives cycles or a time such as 130ns, and 'bandwidth' a speed such as 100Gbps";

}  // namespace fabricsim
