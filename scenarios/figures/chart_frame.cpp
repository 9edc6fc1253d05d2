#include "fabricsim/scenarios/figures/chart_frame.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace fabricsim {
namespace {

// Inches.
constexpr double columnWidth = 3.5;
constexpr double pageWidth = 7.1;
constexpr double letterWidth = 0.072;
constexpr double lineHeight = 0.14;
constexpr double legendSampleWidth = 0.45;
constexpr double yAxisRoom = 0.52;
constexpr double xAxisRoom = 0.42;
constexpr double edgeRoom = 0.14;

/// 1, 2 or 5 times a power of ten, for at most seven steps.
double roundStep(double extent) {
  const double power = std::pow(10, std::floor(std::log10(extent / 7)));
  for (const double factor : {1, 2, 5}) {
    if (extent / (factor * power) <= 7) {
      return factor * power;
    }
  }
  return 10 * power;
}

AxisSpan spanAround(const ChartAxis& axis, std::vector<double> values) {
  for (const std::optional<double>& end : {axis.least, axis.most}) {
    if (end) {
      values.push_back(*end);
    }
  }
  double least = values.empty() ? 0 : std::ranges::min(values);
  double most = values.empty() ? 0 : std::ranges::max(values);
  constexpr double slack = 1e-9;
  if (axis.isLogarithmic) {
    const double first = values.empty() ? 0 : std::floor(std::log10(least) + slack);
    const double last =
        values.empty() ? 1 : std::max(first + 1, std::ceil(std::log10(most) - slack));
    return {std::pow(10, first), std::pow(10, last), last - first > 7 ? 100.0 : 10.0};
  }
  if (most - least <= 1e-5 * std::abs(least)) {
    // A single value stands in the middle, unless it is 0.
    const double margin = least == 0 ? 1 : std::abs(least) / 10;
    least -= least == 0 ? 0 : margin;
    most += margin;
  }
  const double step = axis.tickStep.value_or(roundStep(most - least));
  return {std::floor(least / step + slack) * step, std::ceil(most / step - slack) * step, step};
}

}  // namespace

std::vector<const Curve*> legendOf(const Chart& chart) {
  std::vector<const Curve*> legend;
  for (const Panel& panel : chart.panels) {
    for (const Curve& curve : panel.curves) {
      // A measured curve keeps its place when it is empty, so its look is the same in every figure.
      const bool shown = curve.kind == Curve::Kind::Measured || !curve.points.empty();
      if (shown && std::ranges::find(legend, curve.label, &Curve::label) == legend.end()) {
        legend.push_back(&curve);
      }
    }
  }
  std::stable_partition(legend.begin(), legend.end(),
                        [](const Curve* curve) { return curve->kind == Curve::Kind::Measured; });
  return legend;
}

ChartFrame frameOf(const Chart& chart, const std::vector<const Curve*>& legend) {
  const auto panels = static_cast<int>(chart.panels.size());
  const int columns = panels == 4 ? 2 : std::min(panels, 3);
  const int rows = (panels + columns - 1) / columns;

  double entryWidth = legendSampleWidth;
  for (const Curve* curve : legend) {
    entryWidth = std::max(
        entryWidth, legendSampleWidth + letterWidth * static_cast<double>(curve->label.size()));
  }
  const double width = std::max(columns == 1 ? columnWidth : pageWidth, entryWidth);
  const double legendRows =
      std::max(1.0, std::ceil(static_cast<double>(legend.size()) / std::floor(width / entryWidth)));

  const auto hasTwoLines = [](const Panel& panel) {
    return panel.y.label.find('\n') != std::string::npos;
  };
  const double left = yAxisRoom + (std::ranges::any_of(chart.panels, hasTwoLines) ? lineHeight : 0);
  const double lastTickRoom =
      letterWidth * static_cast<double>(fmt::formatted_size("{:g}", spanOf(chart).most)) / 2;
  const double titleRoom = 1.5 * lineHeight;
  const double panelHeight = columns == 3 ? 1.6 : 2.1;
  const double above = legendRows * lineHeight + titleRoom + edgeRoom / 3;
  const double gapY = xAxisRoom + titleRoom + edgeRoom / 2;
  const double height = xAxisRoom + rows * panelHeight + (rows - 1) * gapY + above;
  return {.width = width,
          .height = height,
          .rows = rows,
          .columns = columns,
          .legendRows = static_cast<int>(legendRows),
          .left = left / width,
          .right = 1 - std::max(edgeRoom, lastTickRoom) / width,
          .bottom = xAxisRoom / height,
          .top = 1 - above / height,
          .gapX = (left + edgeRoom) / width,
          .gapY = gapY / height};
}

AxisSpan spanOf(const Chart& chart) {
  std::vector<double> values;
  for (const Panel& panel : chart.panels) {
    for (const Curve& curve : panel.curves) {
      std::ranges::transform(curve.points, std::back_inserter(values), &ChartPoint::x);
    }
  }
  return spanAround(chart.x, values);
}

AxisSpan spanOf(const Chart& chart, const Panel& panel) {
  std::vector<double> values;
  for (const Panel& other : chart.panels) {
    if (other.y.label != panel.y.label) {
      continue;
    }
    for (const Curve& curve : other.curves) {
      for (const ChartPoint& point : curve.points) {
        values.push_back(point.low.value_or(point.y));
        values.push_back(point.high.value_or(point.y));
      }
    }
  }
  return spanAround(panel.y, values);
}

}  // namespace fabricsim
