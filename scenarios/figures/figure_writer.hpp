#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "fabricsim/scenarios/figures/chart_kinds.hpp"
#include "fabricsim/scenarios/figures/drawing.hpp"

namespace fabricsim {

/// Where a run's files go: each is `folder/<stem><suffix>`.
struct OutputPlace {
  std::filesystem::path file(const std::string& suffix) const { return folder / (stem + suffix); }

  std::filesystem::path folder;
  std::string stem;
  /// The formats that a drawing is rendered in.
  std::vector<std::string> drawingFormats{"pdf", "svg", "png"};
};

/// Writes each figure's data and source, and then has gnuplot or Graphviz render it. Where that
/// program is missing it warns and goes on.
class FigureWriter {
 public:
  explicit FigureWriter(OutputPlace place) : place_(std::move(place)) {}

  void write(const Chart& chart, const std::string& name);
  void write(const Drawing& drawing, const std::string& suffix = "");

  /// Whether a figure was left unrendered.
  bool lackedProgram() const { return lackedProgram_; }

 private:
  bool render(const std::vector<std::string>& command, const std::string& package);

  OutputPlace place_;
  bool lackedProgram_ = false;
};

}  // namespace fabricsim
