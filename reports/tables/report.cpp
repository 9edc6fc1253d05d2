#include "fabricsim/reports/tables/report.hpp"

namespace fabricsim {

Report::Report(Printer& printer, const std::optional<std::filesystem::path>& csvPath)
    : printer_(printer) {
  if (csvPath) {
    csv_.emplace(*csvPath);
  }
}

void Report::add(const Row& row, std::string_view explanation) {
  printer_.add(row, explanation);
  hasRows_ = true;
  if (csv_) {
    csv_->add(row);
  }
}

void Report::finish() {
  printer_.endStudy(footnotes_);
  if (csv_) {
    csv_->commit();
  }
}

}  // namespace fabricsim
