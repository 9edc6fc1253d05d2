#pragma once

#include <algorithm>
#include <string>

#include "fabricsim/reports/figures/chart.hpp"
#include "fabricsim/reports/tables/results_file.hpp"

namespace fabricsim {

/// The panel with this title, which is added if it is new.
inline Panel& panelTitled(Chart& chart, const std::string& title, const ChartAxis& y) {
  const auto found = std::ranges::find_if(chart.panels, [&](const Panel& panel) {
    return panel.title == title && panel.y.label == y.label;
  });
  return found != chart.panels.end() ? *found : chart.panels.emplace_back(Panel{title, y});
}

/// The curve with the labels of `wanted`, which is added if it is new.
inline Curve& curveLike(Panel& panel, const Curve& wanted) {
  const auto found = std::ranges::find_if(panel.curves, [&](const Curve& curve) {
    return curve.label == wanted.label && curve.of == wanted.of;
  });
  return found != panel.curves.end() ? *found : panel.curves.emplace_back(wanted);
}

/// Keeps the points in order of x. Returns false, and adds nothing, if there is one at that x.
inline bool addPoint(Curve& curve, const ChartPoint& point) {
  const auto place = std::ranges::lower_bound(curve.points, point.x, {}, &ChartPoint::x);
  if (place != curve.points.end() && place->x == point.x) {
    return false;
  }
  curve.points.insert(place, point);
  return true;
}

}  // namespace fabricsim
