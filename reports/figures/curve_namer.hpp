#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "fabricsim/base/text.hpp"
#include "fabricsim/reports/tables/results_file.hpp"

namespace fabricsim {

/// Names curves by the settings in which rows differ, and titles them by those in which all agree.
class CurveNamer {
 public:
  /// A row's setting in words; empty where it needs none.
  using Setting = std::function<std::string(const CsvRecord&)>;

  /// If the rows differ in nothing, the last setting that has words names their curve.
  CurveNamer(const std::vector<CsvRecord>& rows, const std::vector<Setting>& settings) {
    for (const Setting& setting : settings) {
      const bool varies = std::ranges::any_of(
          rows, [&](const CsvRecord& row) { return setting(row) != setting(rows.front()); });
      if (varies || (!rows.empty() && !setting(rows.front()).empty())) {
        (varies ? differing_ : shared_).push_back(setting);
      }
    }
    if (differing_.empty() && !shared_.empty()) {
      differing_.push_back(shared_.back());
      shared_.pop_back();
    }
  }

  std::string title(const CsvRecord& row) const { return words(shared_, row); }
  std::string label(const CsvRecord& row) const { return words(differing_, row); }

  /// A column's text as it stands.
  static Setting column(const ResultsFile& results, std::string_view name) {
    return [&results, name = std::string(name)](const CsvRecord& row) {
      return results.text(row, name);
    };
  }

 private:
  static std::string words(const std::vector<Setting>& settings, const CsvRecord& row) {
    std::vector<std::string> texts;
    for (const Setting& setting : settings) {
      if (std::string text = setting(row); !text.empty()) {
        texts.push_back(std::move(text));
      }
    }
    return join(texts, ", ");
  }

  std::vector<Setting> shared_;
  std::vector<Setting> differing_;
};

}  // namespace fabricsim
