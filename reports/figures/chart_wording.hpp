#pragma once

#include <string>

#include "fabricsim/reports/figures/chart.hpp"

namespace fabricsim {

/// The chart with its labels as its reader sees them: renamed as the user asks, and with the
/// networks named as in a paper.
Chart forReaders(Chart chart);

/// Whole sentences that say what the chart shows and what its marks mean.
std::string captionOf(const Chart& chart);

}  // namespace fabricsim
