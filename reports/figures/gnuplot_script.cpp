#include "fabricsim/reports/figures/gnuplot_script.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "fabricsim/base/text.hpp"
#include "fabricsim/reports/figures/chart_frame.hpp"
#include "fabricsim/reports/tables/csv.hpp"

namespace fabricsim {
namespace {

// Okabe and Ito's colours, which the colour-blind can tell apart. Markers and dashes differ too,
// for greyscale, and their counts share no factor, so long legends repeat no look.
constexpr std::array colours{"#0072B2", "#D55E00", "#009E73", "#CC79A7",
                             "#000000", "#E69F00", "#56B4E9"};
constexpr std::array markers{6, 4, 8, 12, 2, 10};
constexpr std::array dashes{"solid", "(16,8)", "(8,6)", "(18,7,4,7)", "(28,8)"};

constexpr std::string_view preamble =
    R"gnuplot(# Edit freely, then run gnuplot on this file in its own folder.
stem = {stem}
width = {width:.2f}; height = {height:.2f}  # inches
set encoding utf8
set datafile separator comma
set datafile columnheaders
data = './'.stem.'.csv'
only(curve, value) = $1 == curve ? value : NaN

set border 3 linewidth 0.8
set tics nomirror out scale 0.6
set grid linetype 1 linewidth 0.4 linecolor rgb '#dddddd'

do for [format in 'pdf svg png'] {{
  tall = format eq 'svg'  # That terminal sets text further apart, and markers smaller.
  if (format eq 'pdf') {{
    set terminal pdfcairo noenhanced size width, height font 'Helvetica,8.5' \
      fontscale 0.75 linewidth 2 dashlength 0.8
  }}
  if (format eq 'svg') {{
    set terminal svg noenhanced size 144*width, 144*height font 'Helvetica,17' \
      linewidth 2 dashlength 0.5 background 'white'
  }}
  if (format eq 'png') {{
    set terminal pngcairo noenhanced size 300*width, 300*height font 'Helvetica,8.5' \
      fontscale 3.125 linewidth 4.17 pointscale 4.17
  }}
  set output './'.stem.'.'.format
{styles})gnuplot";

class ScriptWriter {
 public:
  explicit ScriptWriter(const Chart& chart)
      : chart_(chart), legend_(legendOf(chart)), frame_(frameOf(chart, legend_)) {}

  std::string script(const std::string& stem) {
    text_ = fmt::format(preamble, fmt::arg("stem", gnuplotString(stem)),
                        fmt::arg("width", frame_.width), fmt::arg("height", frame_.height),
                        fmt::arg("styles", lineStyles()));
    line("set multiplot layout {},{} margins {:.3f}, {:.3f}, {:.3f}, {:.3f} spacing {:.3f}, {:.3f}",
         frame_.rows, frame_.columns, frame_.left, frame_.right, frame_.bottom, frame_.top,
         frame_.gapX, frame_.gapY);
    line("set key at screen 0.5, {:.3f} center top vertical maxrows {} Left reverse samplen 2.5",
         frame_.legendTop, frame_.legendRows);
    for (std::size_t index = 0; index < frame_.title.size(); ++index) {
      const double step =
          (0.995 - frame_.legendTop) / (static_cast<double>(frame_.title.size()) + 0.5);
      line("set label {} at screen 0.5, {:.3f} center font 'Helvetica Bold'",
           gnuplotString(frame_.title[index]), 0.995 - step * (static_cast<double>(index) + 0.6));
    }
    line("set key spacing 1-0.22*tall width -2*tall");
    writeAxis('x', chart_.x, spanOf(chart_));
    for (const Panel& panel : chart_.panels) {
      writePanel(panel);
      line("unset label");
      line("unset arrow");
    }
    line("unset multiplot");
    line("unset output");
    return text_ + "}\n";
  }

 private:
  template <typename... Args>
  void line(fmt::format_string<Args...> format, Args&&... args) {
    text_ += "  " + fmt::format(format, std::forward<Args>(args)...) + "\n";
  }

  std::string lineStyles() const {
    std::string styles;
    std::size_t measured = 0;
    for (const Curve* curve : legend_) {
      std::string look = "'#555555' linewidth 1.2 dashtype (1.5,5)";
      if (curve->kind == Curve::Kind::Exact) {
        look = "'#bdbdbd' linewidth 2";
      } else if (curve->kind == Curve::Kind::Doubt) {
        look = "'#c4c4c4' pointtype 7 pointsize 1.05+0.35*tall";
      } else if (curve->kind == Curve::Kind::Measured) {
        const std::string_view colour = colourOf(styleOf(*curve));
        // Interval bars are arrows with flat heads, as gnuplot's own blank out what is behind them.
        styles += fmt::format(
            "  set style arrow {} heads size screen 0.025/width, 90 fixed linewidth 0.6 linecolor "
            "rgb '{}'\n",
            styleOf(*curve), colour);
        look = fmt::format("'{}' linewidth 0.8 dashtype {} pointtype {} pointsize 0.45+0.15*tall",
                           colour, dashes.at(measured % dashes.size()),
                           markers.at(measured % markers.size()));
        ++measured;
      }
      styles += fmt::format("  set style line {} linecolor rgb {}\n", styleOf(*curve), look);
    }
    return styles;
  }

  static std::string_view colourOf(std::ptrdiff_t style) {
    return colours.at((style - 1) % colours.size());
  }

  std::ptrdiff_t styleOf(const Curve& curve) const {
    return std::ranges::find(legend_, curve.label, &Curve::label) - legend_.begin() + 1;
  }

  std::string stroke(const Curve& curve) const {
    const bool hasLine = curve.kind != Curve::Kind::Doubt;
    const bool hasMarkers = curve.kind == Curve::Kind::Measured || !hasLine;
    return fmt::format("with {}{} linestyle {}", hasLine ? "lines" : "", hasMarkers ? "points" : "",
                       styleOf(curve));
  }

  std::string ownersColour(const Curve& curve) const {
    const auto owner = std::ranges::find(legend_, curve.of, &Curve::label);
    return curve.kind == Curve::Kind::Bound && owner != legend_.end()
               ? fmt::format(" linecolor rgb '{}'", colourOf(styleOf(**owner)))
               : "";
  }

  /// Markers on all points of a long series would hide its line.
  static std::string markerGap(const Curve& curve) {
    const bool crowded = curve.kind == Curve::Kind::Measured && curve.points.size() > 30;
    return crowded ? fmt::format(" pointinterval {}", curve.points.size() / 8) : "";
  }

  /// Within a decade or so, powers of ten alone would leave an axis without numbers.
  static std::string ticks(const ChartAxis& axis, AxisSpan span) {
    if (!axis.isLogarithmic || span.most / span.least > 50) {
      return fmt::format("{:g}", span.tickStep);
    }
    std::vector<std::string> marks;
    for (int decade = 0; decade < 3; ++decade) {
      for (const int factor : {1, 2, 3, 5}) {
        marks.push_back(fmt::format(
            "{:g}", factor * std::pow(10, std::floor(std::log10(span.least)) + decade)));
      }
    }
    return "(" + join(marks, ", ") + ")";
  }

  void writeAxis(char name, const ChartAxis& axis, AxisSpan span) {
    std::vector<std::string> lines = split(axis.label, '\n');
    std::ranges::transform(lines, lines.begin(), gnuplotString);
    line("set {}label {} offset {}", name, join(lines, R"(."\n".)"),
         name == 'x' ? "0,0.4+0.5*tall" : (lines.size() > 1 ? "tall-0.6,0" : "tall+0.3,0"));
    line("{}set logscale {}", axis.isLogarithmic ? "" : "un", name);
    line("set {}range [{:g}:{:g}]", name, span.least, span.most);
    if (showsPowers(axis, span)) {
      line("set format {} '1e%T'", name);
    } else {
      line("set format {} '%g'", name);
    }
    line("set {}tics {} offset {}", name, ticks(axis, span),
         name == 'x' ? "0,0.2+0.2*tall" : "0.4,0");
  }

  void writePanel(const Panel& panel) {
    text_ += "\n";
    line("set title {} offset 0,-0.7", gnuplotString(panel.title));
    const AxisSpan span = spanOf(chart_, panel);
    writeAxis('y', panel.y, span);
    // A bar that reaches 0 runs off the foot of a logarithmic axis.
    const std::string low =
        panel.y.isLogarithmic ? fmt::format("$4 > 0 ? $4 : {:g}", span.least / 2) : "$4";
    // The constant keeps the axes of a panel that has no points.
    std::vector<std::string> behind{"NaN notitle"};
    std::vector<std::string> inFront;
    for (const Curve& curve : panel.curves) {
      const std::string source = fmt::format("data using (only({}, $2))", ++curveNumber_);
      if (curve.points.empty()) {
        continue;
      }
      if (const ChartPoint last = curve.points.back();
          curve.risesAt > last.x && curve.risesAt <= spanOf(chart_).most && last.y < span.most) {
        line("set arrow from {}, {} to {}, {} nohead linestyle {}", last.x, last.y, *curve.risesAt,
             span.most, styleOf(curve));
      }
      auto& layer = curve.kind == Curve::Kind::Measured ? inFront : behind;
      layer.push_back(fmt::format("{}:3 {}{}{} notitle", source, stroke(curve), ownersColour(curve),
                                  markerGap(curve)));
      if (std::ranges::any_of(curve.points,
                              [](const ChartPoint& point) { return point.low.has_value(); })) {
        layer.push_back(fmt::format("{0}:({1}):(0):($5-({1})) with vectors arrowstyle {2} notitle",
                                    source, low, styleOf(curve)));
      }
    }
    if (&panel == &chart_.panels.front()) {
      for (const Curve* curve : legend_) {
        inFront.push_back(
            fmt::format("keyentry {} title {}", stroke(*curve), gnuplotString(curve->label)));
      }
    }
    behind.insert(behind.end(), inFront.begin(), inFront.end());
    line("plot {}", join(behind, ", \\\n    "));
  }

  const Chart& chart_;
  std::vector<const Curve*> legend_;
  ChartFrame frame_;
  std::string text_;
  int curveNumber_ = 0;
};

std::string oneLine(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char letter) { return letter < ' '; }, ' ');
  return text;
}

}  // namespace

std::string chartCsv(const Chart& chart) {
  const auto rowOf = [&](int number, const Panel& panel, const Curve& curve, ChartPoint point) {
    const std::string label = curve.of.empty() ? curve.label : curve.of + ", " + curve.label;
    return Row{{"curve", number},
               {"x", point.x},
               {"y", point.y},
               {"y_low", point.low},
               {"y_high", point.high},
               {"label", oneLine(label)},
               {"panel", oneLine(panel.title)},
               {"x_axis", oneLine(chart.x.label)},
               {"y_axis", oneLine(panel.y.label)}};
  };
  std::string text = csvHeader(rowOf(0, {}, {}, {}));
  int number = 0;
  for (const Panel& panel : chart.panels) {
    for (const Curve& curve : panel.curves) {
      ++number;
      for (const ChartPoint& point : curve.points) {
        text += csvLine(rowOf(number, panel, curve, point));
      }
    }
  }
  return text;
}

std::string gnuplotScript(const Chart& chart, const std::string& stem) {
  return ScriptWriter(chart).script(stem);
}

std::string gnuplotString(std::string text) {
  // Only single quotes stop gnuplot from running what stands between backticks. It looks for
  // those before it parses, and an escaped quote can lead it astray, so quotes are spliced in.
  return "'" + replaceAll(oneLine(std::move(text)), "'", R"('."\047".')") + "'";
}

}  // namespace fabricsim
