#pragma once

#include <optional>
#include <utility>

#include "fabricsim/base/files.hpp"
#include "fabricsim/reports/tables/csv.hpp"

namespace fabricsim {

/// A CSV written a row at a time. Without rows there is no file.
class CsvFile {
 public:
  explicit CsvFile(std::filesystem::path path) : path_(std::move(path)) {}

  const std::filesystem::path& path() const { return path_; }

  void add(const Row& row) {
    if (!file_) {
      file_.emplace(path_).write(csvHeader(row));
    }
    file_->write(csvLine(row));
  }

  /// Tells whether there were rows.
  bool commit() {
    if (file_) {
      file_->commit();
    }
    return file_.has_value();
  }

 private:
  std::filesystem::path path_;
  std::optional<OutputFile> file_;
};

}  // namespace fabricsim
