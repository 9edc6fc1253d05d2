#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "fabricsim/scenarios/report/files.hpp"
#include "fabricsim/scenarios/report/printers.hpp"

namespace fabricsim {

/// Takes one study's rows to the printer, and to a CSV file if there is one.
class Report {
 public:
  Report(Printer& printer, std::optional<std::filesystem::path> csvPath);

  /// The table form shows `story` in place of the row, unless it is empty.
  void add(const Row& row, std::string_view story = {});

  /// Tells whether it wrote a file, which it does only if there were rows.
  bool finish();

 private:
  Printer& printer_;
  std::optional<std::filesystem::path> csvPath_;
  std::optional<OutputFile> csv_;
};

}  // namespace fabricsim
