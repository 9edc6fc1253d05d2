#pragma once

#include <string>
#include <vector>

#include "fabricsim/cli/variations.hpp"
#include "fabricsim/reports/tables/report.hpp"

namespace fabricsim {

/// Gathers the rows of an experiment's runs, and adds each run's settings to them.
class ExperimentTable final : public Printer {
 public:
  explicit ExperimentTable(const std::vector<Variations::Setting>& settings);

  /// The rows that follow are of this combination.
  void start(const Variations::Combination& combination, std::string title);

  void showSideBySide() override { sideBySide_ = true; }
  void add(const Row& row, std::string_view explanation) override;
  void endStudy(const std::vector<std::string>& footnotes) override;

  /// Every row gets the columns that any has.
  void giveTo(Report& report) const;

 private:
  struct Footnote {
    std::string text;
    std::vector<std::string> titles;
  };

  std::vector<std::string> columns_;
  Row settings_;
  std::string title_;
  std::size_t runs_ = 0;
  bool sideBySide_ = false;
  /// With undefined cells.
  Row header_;
  std::vector<std::pair<Row, std::string>> rows_;
  std::vector<Footnote> footnotes_;
};

}  // namespace fabricsim
