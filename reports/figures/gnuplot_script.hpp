#pragma once

#include <string>

#include "fabricsim/reports/figures/chart.hpp"

namespace fabricsim {

/// The chart's points, one on each line.
std::string chartCsv(const Chart& chart);

/// A script that reads `<stem>.csv` and writes `<stem>.pdf`, `.svg` and `.png` in its folder.
std::string gnuplotScript(const Chart& chart, const std::string& stem);

/// The text as a gnuplot string, in which nothing is run or substituted.
std::string gnuplotString(std::string text);

/// Starts the line of a script that holds its figure's caption.
inline constexpr std::string_view captionStart = "# Caption: ";

}  // namespace fabricsim
