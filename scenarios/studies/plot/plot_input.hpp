#pragma once

#include <string>
#include <vector>

#include "fabricsim/reports/figures/chart_choice.hpp"
#include "fabricsim/scenarios/studies/catalog.hpp"

namespace fabricsim {

/// The rows of all files as one. The settings in which their runs differ become columns, as in an
/// experiment. Throws an InputError unless the files have the same columns; if `mayLackColumns`, it
/// is enough that one has all of the other's.
ResultsFile joinedResults(const std::vector<std::string>& files, const ChartChoice& charts,
                          const Catalog& catalog, bool mayLackColumns);

/// The rows that meet every condition, such as "vcs=2,4" or "load<0.5". Throws an InputError for a
/// bad one, and if no row is left.
ResultsFile rowsWhere(ResultsFile results, const std::vector<std::string>& conditions);

}  // namespace fabricsim
