#pragma once

#include <optional>
#include <string>

#include "fabricsim/base/options.hpp"
#include "fabricsim/reports/figures/chart.hpp"

namespace fabricsim {

/// What the user wants a figure to look like. Whatever is not set stays as the chart has it.
class ChartStyle {
 public:
  /// `prefix` starts the names of the options.
  void declare(OptionSet& options, const std::string& prefix);

  /// The y settings go to the panels that show what the first one does.
  void applyTo(Chart& chart) const;

  /// Takes out the bounds if the user does not want them, or has not said and they would crowd a
  /// panel.
  void pruneBounds(Chart& chart) const;
  bool choosesBounds() const { return showsBounds_.has_value(); }

  /// An end that is not given follows the data.
  struct Range {
    std::optional<double> from;
    std::optional<double> to;
  };
  enum class Scale { Linear, Logarithmic };

 private:
  struct AxisStyle {
    void declare(OptionSet& options, const std::string& prefix, char axis);
    void applyTo(ChartAxis& axis) const;

    std::optional<std::string> label;
    std::optional<Range> range;
    std::optional<Scale> scale;
  };

  std::optional<std::string> title_;
  AxisStyle x_;
  AxisStyle y_;
  std::optional<Chart::Size> size_;
  std::optional<double> height_;
  std::optional<std::string> font_;
  std::optional<double> fontSize_;
  std::optional<Chart::Legend> legend_;
  std::optional<bool> showsBounds_;
  bool forLatex_ = false;
  /// Each as OLD=NEW.
  std::vector<std::string> curveLabels_;
};

/// Whether its ranges leave no stretch of any curve to see.
bool hidesMostPoints(const Chart& chart);

/// Takes out the points that a logarithmic axis has no place for, and tells how many they were.
std::size_t dropUnplottable(Chart& chart);

}  // namespace fabricsim
