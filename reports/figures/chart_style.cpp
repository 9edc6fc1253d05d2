#include "fabricsim/reports/figures/chart_style.hpp"

#include <set>

#include <fmt/format.h>

namespace fabricsim {
namespace {

ChartStyle::Range parseAxisRange(std::string_view text) {
  const std::vector<std::string> ends = split(replaceAll(std::string(text), "%", ""),
                                              text.find(':') != std::string_view::npos ? ':' : ',');
  const auto isEnd = [](const std::string& end) {
    return end.empty() || end == "*" || toReal(end);
  };
  if (ends.size() != 2 || !std::ranges::all_of(ends, isEnd)) {
    throw InputError(
        "'{}' is not a range; write 0:200 in the axis's own units, or 0:* to leave an end open",
        text);
  }
  const ChartStyle::Range range{toReal(ends[0]), toReal(ends[1])};
  if (range.from && range.to && *range.from >= *range.to) {
    throw InputError("'{}' is empty; the lower end comes first", text);
  }
  return range;
}

ValueKind<ChartStyle::Range> axisRanges() {
  const auto showEnd = [](std::optional<double> end) { return end ? fmt::to_string(*end) : "*"; };
  return {"FROM:TO", parseAxisRange, [=](const ChartStyle::Range& range) {
            return showEnd(range.from) + ":" + showEnd(range.to);
          }};
}

}  // namespace

void ChartStyle::AxisStyle::declare(OptionSet& options, const std::string& prefix, char axis) {
  const std::string start = fmt::format("{}{}-", prefix, axis);
  options.add(start + "label",
              fmt::format("Label of the {} axis; else the quantity and its unit", axis), label,
              optionally(anyText("TEXT")));
  options.add(start + "range", "Its ends, in the units drawn; * and the default follow the data",
              range, optionally(axisRanges()));
  options.add(start + "scale", "Its scale; else what suits the figure", scale,
              optionally(oneOf<Scale>({{"linear", Scale::Linear}, {"log", Scale::Logarithmic}})));
}

void ChartStyle::AxisStyle::applyTo(ChartAxis& axis) const {
  axis.label = label.value_or(axis.label);
  axis.isLogarithmic = scale ? scale == Scale::Logarithmic : axis.isLogarithmic;
  if (range) {
    axis.from = range->from;
    axis.to = range->to;
  }
  if (range || scale) {
    axis.tickStep.reset();
  }
}

void ChartStyle::declare(OptionSet& options, const std::string& prefix) {
  options.add(
      prefix + "title",
      "Title of the figures, else none; as for the options below, --FIGURE.title sets one alone",
      title_, optionally(anyText("TEXT")));
  x_.declare(options, prefix, 'x');
  y_.declare(options, prefix, 'y');
  options.add(prefix + "size", "Width of the figures, 3.5 or 7.1 inches; else by their panels",
              size_,
              optionally(oneOf<Chart::Size>({{"one-column", Chart::Size::OneColumn},
                                             {"two-column", Chart::Size::TwoColumns}})));
}

void ChartStyle::applyTo(Chart& chart) const {
  chart.title = title_.value_or(chart.title);
  if (title_ && chart.panels.size() == 1) {
    chart.panels.front().title.clear();
  }
  chart.size = size_.value_or(chart.size);
  x_.applyTo(chart.x);
  const std::string quantity = chart.panels.empty() ? "" : chart.panels.front().y.label;
  for (Panel& panel : chart.panels) {
    if (panel.y.label == quantity) {
      y_.applyTo(panel.y);
    }
  }
}

bool hidesMostPoints(const Chart& chart) {
  const auto isWithin = [](double value, const ChartAxis& axis) {
    return value >= axis.from.value_or(value) && value <= axis.to.value_or(value);
  };
  std::set<double> all;
  std::set<double> shown;
  for (const Panel& panel : chart.panels) {
    for (const Curve& curve : panel.curves) {
      for (const ChartPoint& point : curve.points) {
        all.insert(point.x);
        if (isWithin(point.x, chart.x) && isWithin(point.y, panel.y)) {
          shown.insert(point.x);
        }
      }
    }
  }
  return shown.size() < std::min<std::size_t>(2, all.size());
}

std::size_t dropUnplottable(Chart& chart) {
  std::size_t dropped = 0;
  for (Panel& panel : chart.panels) {
    for (Curve& curve : panel.curves) {
      dropped += std::erase_if(curve.points, [&](const ChartPoint& point) {
        return (chart.x.isLogarithmic && point.x <= 0) || (panel.y.isLogarithmic && point.y <= 0);
      });
    }
  }
  return dropped;
}

}  // namespace fabricsim
