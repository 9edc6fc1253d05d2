#pragma once

#include <optional>
#include <string>
#include <vector>

namespace fabricsim {

struct ChartAxis {
  /// With its unit. It may have two lines.
  std::string label;
  /// It spans these at least, and always all the data.
  std::optional<double> least;
  std::optional<double> most;
  std::optional<double> tickStep;
  /// Its values must then be above 0.
  bool isLogarithmic = false;
  /// Ends that the user has fixed, whatever the data.
  std::optional<double> from;
  std::optional<double> to;
};

struct ChartPoint {
  double x;
  double y;
  std::optional<double> low;
  std::optional<double> high;
};

struct Curve {
  enum class Kind {
    Measured,   ///< markers and interval bars on a thin line
    Exact,      ///< a wide pale line that measured curves should lie on
    Reference,  ///< a dotted line
    Bound,      ///< a dotted line in the colour of the measured curve that it belongs to
    Doubt,      ///< a grey disc behind measured points that are not to be trusted
  };

  /// Curves with the same label look the same in all panels, and share a line of the legend.
  std::string label;
  Kind kind = Kind::Measured;
  std::vector<ChartPoint> points;
  /// For a curve that belongs to another, that one's label.
  std::string of;
  /// Where a measured curve leaves the top of its panel, as latency does at saturation.
  std::optional<double> risesAt;
};

struct Panel {
  std::string title;
  ChartAxis y;
  std::vector<Curve> curves;
};

/// What a figure shows, apart from how it is drawn.
struct Chart {
  enum class Size { ByPanels, OneColumn, TwoColumns };

  ChartAxis x;
  /// Panels with the same y label get one range, so that they can be compared.
  std::vector<Panel> panels;
  std::string title;
  Size size = Size::ByPanels;
};

}  // namespace fabricsim
