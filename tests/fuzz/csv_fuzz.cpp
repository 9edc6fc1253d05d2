#include "fabricsim/base/csv_reader.hpp"
#include "fabricsim/reports/tables/csv.hpp"
#include "tests/fuzz/fuzz_target.hpp"

void fabricsim::fuzzCsv(std::string_view input) {
  for (const char delimiter : {',', ';', '\t', ' '}) {
    for (const CsvRecord& record : parseCsv(input, delimiter)) {
      Row row;
      for (const std::string& field : record.fields) {
        row.push_back({"", field});
      }
      const std::vector<CsvRecord> again = parseCsv(csvLine(row), ',');
      require(again.size() == 1 && again[0].fields == record.fields, "a record reads back");
    }
  }
}
