#include "fabricsim/scenarios/report/report.hpp"

namespace fabricsim {

Report::Report(Printer& printer, const std::optional<std::filesystem::path>& csvPath)
    : printer_(printer) {
  if (csvPath) {
    csv_.emplace(*csvPath);
  }
}

void Report::add(const Row& row, std::string_view story) {
  printer_.add(row, story);
  if (csv_) {
    csv_->add(row);
  }
}

bool Report::finish() {
  printer_.endStudy(footnotes_);
  return csv_ && csv_->commit();
}

}  // namespace fabricsim
