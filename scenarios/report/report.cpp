#include "fabricsim/scenarios/report/report.hpp"

#include <utility>

#include "fabricsim/scenarios/report/csv.hpp"

namespace fabricsim {

Report::Report(Printer& printer, std::optional<std::filesystem::path> csvPath)
    : printer_(printer), csvPath_(std::move(csvPath)) {}

void Report::add(const Row& row, std::string_view story) {
  printer_.add(row, story);
  if (csvPath_ && !csv_) {
    csv_.emplace(*csvPath_).write(csvHeader(row));
  }
  if (csv_) {
    csv_->write(csvLine(row));
  }
}

bool Report::finish() {
  printer_.endStudy();
  if (csv_) {
    csv_->commit();
  }
  return csv_.has_value();
}

}  // namespace fabricsim
