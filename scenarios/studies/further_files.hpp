#pragma once

#include "fabricsim/reports/figures/chart_kind.hpp"
#include "fabricsim/reports/figures/figure_writer.hpp"
#include "fabricsim/reports/figures/real_scales.hpp"
#include "fabricsim/reports/tables/csv_file.hpp"

// These serve the CSV files that a study writes beside its results.

namespace fabricsim {

/// The file must have been committed.
inline void drawFrom(const CsvFile& file, const ChartKind& kind, FigureWriter& figures) {
  const ResultsFile results(file.path());
  Chart chart = kind.make(results, {});
  addRealScales(chart, results);
  figures.write(chart, kind.name);
}

}  // namespace fabricsim
