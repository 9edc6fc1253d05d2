#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace fabricsim {

using FileNames = std::vector<std::string>;

/// Where a run's files go. Each is named `<stem><suffix>`, is written among the drafts, and is
/// moved to `folder` once all are whole.
struct OutputPlace {
  std::string name(const std::string& suffix) const { return stem + suffix; }
  /// The path to write to.
  std::filesystem::path file(const std::string& suffix) const { return drafts / name(suffix); }
  /// "-chart", with "-figure" added where that would give the name of another study's results.
  std::string chartSuffix(const std::string& chart) const;
  /// What a FigureWriter makes of a chart of that name, and of a drawing.
  FileNames chartFiles(const std::string& chart) const;
  FileNames drawingFiles(const std::string& suffix) const;
  /// Throws an InputError if the stem cannot start a file name, or the folder cannot be written.
  void check() const;

  std::filesystem::path folder;
  std::string stem;
  /// Of a document's file.
  std::string ending;
  /// The formats that a drawing is rendered in.
  std::vector<std::string> drawingFormats{"pdf", "svg", "png"};
  /// The names of the studies in the folder.
  std::vector<std::string> studies;
  /// Known once the run starts.
  std::filesystem::path drafts;
};

/// With an ending, only that format is rendered, so no neighbour of the same stem is overwritten.
OutputPlace placeOfDrawing(const std::filesystem::path& file);

}  // namespace fabricsim
