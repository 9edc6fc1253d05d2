#pragma once

#include <string>
#include <string_view>

#include "fabricsim/reports/figures/chart.hpp"

namespace fabricsim {

// How figures name the columns of results.

/// With only its label and what follows from its unit.
ChartAxis axisOf(std::string_view column);

/// As in "4 virtual channels", or else "warmup 500".
std::string valueInWords(std::string_view column, const std::string& value);

/// Writes each spec in the text as a paper would, as in "8×8 torus" or "MiKANT(4,5)".
std::string withPaperNames(const std::string& text);

}  // namespace fabricsim
