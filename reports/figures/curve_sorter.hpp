#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <utility>
#include <vector>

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

/// A row's estimate at `x` with its interval, all times `scale`; nothing if the row has none.
inline std::optional<ChartPoint> estimateAt(double x, const ResultsFile& results,
                                            const CsvRecord& row, const EstimateColumns& estimate,
                                            double scale = 1) {
  const auto scaled = [&](OptionalColumn column) {
    const std::optional<double> number = results.read(row, column);
    return number ? std::optional(scale * *number) : std::nullopt;
  };
  const std::optional<double> y = scaled(estimate.value);
  return y ? std::optional(ChartPoint{x, *y, scaled(estimate.low), scaled(estimate.high)})
           : std::nullopt;
}

/// Ends the axes with this label at five times the highest start of a curve, if some curve goes
/// beyond that or rises out. A steep rise would otherwise flatten all the rest.
inline void cutSteepRises(Chart& chart, const std::string& label) {
  double start = 0;
  double top = 0;
  bool rises = false;
  for (const Panel& panel : chart.panels) {
    for (const Curve& curve : panel.curves) {
      if (panel.y.label == label && curve.kind == Curve::Kind::Measured && !curve.points.empty()) {
        start = std::max(start, curve.points.front().y);
        top = std::max(top, std::ranges::max(curve.points, {}, &ChartPoint::y).y);
        rises = rises || curve.risesAt;
      }
    }
  }
  for (Panel& panel : chart.panels) {
    if (panel.y.label == label && (rises || top > 5 * start)) {
      panel.y.to = 10 * std::ceil(start / 2);
    }
  }
}

/// Sorts the rows of a study of networks and routers into curves. One network gives a curve for
/// each router; several give a panel for each router, with a curve for each network. Networks that
/// each have a single router share one panel.
class CurveSorter {
 public:
  explicit CurveSorter(const ResultsFile& results)
      : results_(results),
        comparesNetworks_(varies(columns::topology)),
        hasOwnRouters_(variesBoth() && hasOneRouterEach()),
        crossesRouters_(variesBoth() && !hasOwnRouters_) {}

  bool comparesNetworks() const { return comparesNetworks_; }

  std::string panelTitle(const CsvRecord& row) const {
    return hasOwnRouters_
               ? "each network with its own router"
               : results_.read(row, comparesNetworks_ ? columns::router : columns::topology);
  }
  std::string curveLabel(const CsvRecord& row) const {
    return results_.read(row, comparesNetworks_ ? columns::topology : columns::router);
  }

  /// An empty curve. Where networks and routers both vary, it has its network's colour and its
  /// router's stroke.
  Curve styled(const CsvRecord& row, std::string label) const {
    Curve curve{std::move(label)};
    if (crossesRouters_) {
      curve.colouredBy = results_.read(row, columns::topology);
      curve.strokedBy = results_.read(row, columns::router);
    }
    return curve;
  }

  bool varies(std::string_view column) const {
    const std::string& first = results_.text(results_.records().front(), column);
    return std::ranges::any_of(results_.records(), [&](const CsvRecord& row) {
      return results_.text(row, column) != first;
    });
  }

  /// Adds a row's measured point. Throws an InputError if its curve has one there already.
  void addMeasured(Curve& curve, const CsvRecord& row, const ChartPoint& point) const {
    if (!addPoint(curve, point)) {
      results_.reject(row, "an earlier row gives the same point of the same curve; keep one");
    }
  }

 private:
  bool variesBoth() const {
    return comparesNetworks_ && results_.has(columns::router) && varies(columns::router);
  }

  bool hasOneRouterEach() const {
    std::map<std::string, std::string> routers;
    return std::ranges::all_of(results_.records(), [&](const CsvRecord& row) {
      const std::string& router = results_.read(row, columns::router);
      return routers.try_emplace(results_.read(row, columns::topology), router).first->second ==
             router;
    });
  }

  const ResultsFile& results_;
  bool comparesNetworks_;
  bool hasOwnRouters_;
  bool crossesRouters_;
};

}  // namespace fabricsim
