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

  /// Its files with these suffixes, each after a hyphen and perhaps before a number.
  std::vector<std::filesystem::path> filesEnding(const std::vector<std::string>& suffixes) const;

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
