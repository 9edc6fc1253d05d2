#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include <fmt/core.h>

#include "fabricsim/base/plain_text.hpp"
#include "fabricsim/base/text.hpp"

namespace fabricsim {

/// Colours for values from 0 to a greatest one, as Graphviz takes them.
class HeatScale {
 public:
  explicit HeatScale(double greatest) : step_((greatest > 0 ? greatest : 1) / colours.size()) {}

  /// The attributes of an edge with one value on the half at its tail, and one at its head.
  std::string edgeLook(double atTail, double atHead) const {
    return fmt::format(R"(color="{};0.5:{}", penwidth=2.6)", colourOf(atTail), colourOf(atHead));
  }

  std::string vertexLook(double value) const {
    return fmt::format(R"(fillcolor="{}", fontcolor={})", colourOf(value),
                       value < 3 * step_ ? "black" : "white");
  }

  /// An HTML-like label with the title above the scale.
  std::string legend(const std::string& title, bool coloursSwitches) const {
    return legendSaying(
        title, std::string("Utilisation (%) of the channel that starts at each half of a link") +
                   (coloursSwitches ? ",<br/>and on a switch of the channel to its node" : ""));
  }

  /// `meaning` stands below the scale, and is markup.
  std::string legendSaying(const std::string& title, const std::string& meaning) const {
    std::string swatches;
    std::string ranges;
    for (std::size_t band = 0; band < colours.size(); ++band) {
      const double from = 100 * step_ * static_cast<double>(band);
      swatches += fmt::format(R"(<td bgcolor="{}" height="9"></td>)", colours.at(band));
      ranges += fmt::format("<td> {:.3g} to {:.3g} </td>", from, from + 100 * step_);
    }
    return fmt::format(
        R"(<<table border="0" cellspacing="0"><tr><td colspan="{0}">{1}</td></tr><tr>{2}</tr>)"
        R"(<tr>{3}</tr><tr><td colspan="{0}">{4}</td></tr></table>>)",
        colours.size(), xmlText(title), swatches, ranges, meaning);
  }

 private:
  /// Each is darker than the last, so the order survives greyscale and colour-blindness.
  static constexpr std::array colours{"#f3e79b", "#f9b35c", "#e2683f", "#a32c61", "#2d0f54"};

  const char* colourOf(double value) const {
    return colours.at(std::min(colours.size() - 1, static_cast<std::size_t>(value / step_)));
  }

  double step_;
};

}  // namespace fabricsim
