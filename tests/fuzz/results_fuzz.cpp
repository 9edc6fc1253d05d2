#include "fabricsim/reports/tables/results_file.hpp"
#include "tests/fuzz/fuzz_target.hpp"

void fabricsim::fuzzResults(std::string_view input) {
  const ResultsFile results(fileHolding(input));
  for (const CsvRecord& record : results.records()) {
    require(!results.text(record, "topology").empty(), "a text is not empty");
    const double ratio = results.maybeNumber(record, "success_ratio", 1).value_or(0);
    require(ratio >= 0 && ratio <= 1, "a ratio is within its bounds");
  }
}
