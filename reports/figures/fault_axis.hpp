#pragma once

#include "fabricsim/faults/random_faults.hpp"
#include "fabricsim/reports/figures/chart.hpp"
#include "fabricsim/reports/tables/results_file.hpp"

namespace fabricsim {

inline constexpr double percent = 100;

/// Throws an InputError unless all rows have the same.
inline FaultKind faultKindOf(const ResultsFile& results) {
  const auto kindIn = [&](const CsvRecord& row) {
    const std::string& text = results.read(row, columns::faultKind);
    return withErrorPlace(fmt::format("{}: line {}: fault_kind", results.name(), row.line),
                          [&] { return faultKinds().parse(text); });
  };
  const FaultKind kind = kindIn(results.records().front());
  for (const CsvRecord& row : results.records()) {
    if (kindIn(row) != kind) {
      results.reject(row, "switch and link faults are mixed; plot each from a file of its own");
    }
  }
  return kind;
}

inline ChartAxis faultAxis(const ResultsFile& results) {
  const FaultKind kind = faultKindOf(results);
  return {fmt::format("Faulty {} (%)",
                      kind == FaultKind::Both ? "switches and links" : faultKinds().show(kind))};
}

inline ChartAxis faultCountAxis(const ResultsFile& results) {
  const FaultKind kind = faultKindOf(results);
  return {kind == FaultKind::Both ? "Faulty switches, and as many links"
                                  : "Faulty " + faultKinds().show(kind)};
}

inline double faultPercent(const ResultsFile& results, const CsvRecord& row) {
  return percent * results.read(row, columns::faultRate);
}

/// For a CurveNamer: it names the fault rate unless all rows have none.
inline auto faultSetting(const ResultsFile& results) {
  const bool anyFaults = std::ranges::any_of(
      results.records(), [&](const CsvRecord& row) { return faultPercent(results, row) > 0; });
  return [&results, anyFaults](const CsvRecord& row) {
    return anyFaults ? fmt::format("{:g}% faulty", faultPercent(results, row)) : "";
  };
}

}  // namespace fabricsim
