#pragma once

#include <span>

namespace fabricsim {

/// Student's t for the mean step from one sample to the next.
///
/// The steps of a steady queue cancel, so its t stays near 0 whatever its scale. A queue on the
/// edge of saturation wanders, and its t is about standard normal. One that keeps growing has a t
/// that rises with the length of the run. A single jump, as when a network fills, gives at most 1.
double growthScore(std::span<const double> samples);

}  // namespace fabricsim
