#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace fabricsim {

/// Where a run's files go: each is `folder/<stem><suffix>`.
struct OutputPlace {
  std::filesystem::path file(const std::string& suffix) const { return folder / (stem + suffix); }

  /// Throws an InputError if the stem cannot start a file name, or the folder cannot be written.
  void check() const;

  /// Files that an earlier run of this name may have written, and that are older than `since`.
  std::vector<std::string> leftOvers(const std::vector<std::string>& figures,
                                     std::filesystem::file_time_type since) const;

  std::filesystem::path folder;
  std::string stem;
  /// Of a document's file.
  std::string ending;
  /// The formats that a drawing is rendered in.
  std::vector<std::string> drawingFormats{"pdf", "svg", "png"};
};

/// With an ending, only that format is rendered, so no neighbour of the same stem is overwritten.
OutputPlace placeOfDrawing(const std::filesystem::path& file);

}  // namespace fabricsim
