#pragma once

#include <vector>

#include "fabricsim/scenarios/studies/latency/saturation_search.hpp"

namespace fabricsim {

/// For each case, its points in order of load: the stable ones of its search, further ones that lie
/// ever closer together towards its saturation load, and the first beyond that.
std::vector<std::vector<LoadSummary>> loadCurves(const std::vector<Saturation>& saturations,
                                                 const LoadTrials& trials,
                                                 const LoadSettings& settings);

}  // namespace fabricsim
