#pragma once

#include <fmt/format.h>

#include "fabricsim/reports/figures/curve_sorter.hpp"
#include "fabricsim/reports/figures/fault_axis.hpp"
#include "fabricsim/scenarios/studies/latency/latency_charts.hpp"
#include "fabricsim/sim/load/load_result.hpp"

namespace fabricsim {

/// Sorts the rows of a study under load into curves. Each study names them in its own way.
class LoadRows {
 public:
  explicit LoadRows(const ResultsFile& results) : results_(results), sorter_(results) {
    for (const CsvRecord& row : results.records()) {
      dropsAny_ =
          dropsAny_ || results.read(row, load_columns::deliveredRatio.value).value_or(1) < 1;
    }
  }
  virtual ~LoadRows() = default;

  /// What all curves of a panel share.
  virtual std::string title(const CsvRecord& row) const = 0;
  virtual std::string label(const CsvRecord& row) const = 0;
  virtual Curve& measured(Panel& panel, const CsvRecord& row) const {
    return curveLike(panel, sorter_.styled(row, label(row)));
  }

  bool dropsAny() const { return dropsAny_; }
  double load(const CsvRecord& row) const { return results_.read(row, load_columns::load); }
  std::string titleAtRate(const CsvRecord& row) const {
    const double rate = faultPercent(results_, row);
    return title(row) + (rate > 0 ? fmt::format(", {:g}% faulty", rate) : "");
  }

  /// Adds the column's value, if it has one, with its interval.
  void add(Panel& panel, const CsvRecord& row, double x, const EstimateColumns& estimate,
           double scale = 1) const {
    Curve& curve = measured(panel, row);
    if (const std::optional<ChartPoint> point = estimateAt(x, results_, row, estimate, scale)) {
      sorter_.addMeasured(curve, row, *point);
    }
  }

  void addLatency(Panel& panel, const CsvRecord& row, double x) const {
    add(panel, row, x, load_columns::latency);
    if (const std::optional<double> latency = results_.read(row, load_columns::latency.value);
        latency && results_.read(row, load_columns::converged) == false) {
      addPoint(curveLike(panel, {"not converged", Curve::Kind::Doubt, {}, label(row)}),
               {x, *latency});
    }
  }

  /// A curve of latency leaves the top of its panel at the lowest load that is saturated.
  void riseIfSaturated(Panel& panel, const CsvRecord& row) const {
    if (Curve& curve = measured(panel, row);
        results_.read(row, load_columns::status) == statusName(LoadStatus::Saturated)) {
      curve.risesAt = std::min(load(row), curve.risesAt.value_or(load(row)));
    }
  }

 protected:
  const ResultsFile& results_;
  CurveSorter sorter_;

 private:
  bool dropsAny_ = false;
};

}  // namespace fabricsim
