#pragma once

#include "fabricsim/reports/figures/chart.hpp"
#include "fabricsim/reports/tables/results_file.hpp"

namespace fabricsim {

/// Gives the axes in cycles and in flits per cycle a second scale, if all rows have the same real
/// units.
void addRealScales(Chart& chart, const ResultsFile& results);

/// The column itself, or its twin in real units if the rows' own units differ and cannot be
/// compared.
std::string comparableColumn(const ResultsFile& results, std::string_view column);

}  // namespace fabricsim
