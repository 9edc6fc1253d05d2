#pragma once

#include <span>

#include "fabricsim/scenarios/statistics/intervals.hpp"

namespace fabricsim {

/// Whether an interval from batch means can be believed. `slices` are 80 equal parts of a run in
/// order of time, eight to each batch, and their observations are positive.
bool hasConverged(std::span<const Group> slices);

}  // namespace fabricsim
