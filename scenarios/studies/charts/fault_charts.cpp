#include "fabricsim/faults/random_faults.hpp"
#include "fabricsim/reports/figures/chart_recipe.hpp"
#include "fabricsim/reports/figures/column_chart.hpp"
#include "fabricsim/reports/figures/curve_sorter.hpp"
#include "fabricsim/scenarios/studies/charts/charts.hpp"

namespace fabricsim {
namespace {

/// All routers meet the same faults and pairs, so a network has one such curve.
void showFaultyEndpoints(const RowPlace& at) {
  if (const std::optional<double> share = at.row.maybe("endpoint_faulty_ratio");
      share && faultKinds().parse(at.row.text("fault_kind")) != FaultKind::Links) {
    const Curve curve{"S/D switch faulty", Curve::Kind::Reference, {}, at.row.text("topology")};
    addPoint(curveLike(at.panel, curve), {at.x, at.scale * *share});
  }
}

ChartRecipe sweepOf(const Quantity& y) {
  return {.x = {"fault_rate"}, .y = {y}, .names = byNetworkOrRouter};
}

auto reliabilityOf(const std::vector<Quantity>& y) {
  return [y](const ResultsFile& results, const ChartSettings& settings) {
    return ChartRecipe{.x = {results.has("fault_counts") ? "fault_counts" : "fault_rate"},
                       .y = y,
                       .names = bySettings({{"topology"}})}(results, settings);
  };
}

}  // namespace

std::vector<ChartKind> sweepCharts() {
  const auto exact = [](const char* column) { return beside(column, "exact", Curve::Kind::Exact); };
  const std::string enough = "a point with at least --min-delivered packets";
  return withSettingCharts(
      {{.name = "success",
        .make = sweepOf({.column = "success_ratio",
                         .label = "Successful routing ratio (%)",
                         .annotations = {exact("success_exact"), showFaultyEndpoints}}),
        .needs = "a success ratio"},
       {.name = "path-length",
        .make = sweepOf({.column = "path_length",
                         .countedBy = "delivered",
                         .annotations = {exact("path_length_exact")}}),
        .needs = enough,
        .showsMeans = true},
       {.name = "stretch",
        .make = sweepOf({.column = "stretch", .least = std::nullopt, .countedBy = "delivered"}),
        .needs = enough,
        .showsMeans = true}},
      {"success_ratio"});
}

std::vector<ChartKind> reliabilityCharts() {
  return withSettingCharts(
      {{.name = "connected",
        .make = reliabilityOf({{"connected_ratio", "Chance of staying connected (%)"},
                               {.column = "largest_component",
                                .label = "Largest component (% of nodes)",
                                .outOf = "nodes"}}),
        .needs = "a row"},
       {.name = "distances",
        .make = reliabilityOf({{"diameter_hops"}, {"mean_hops"}}),
        .needs = "distances",
        .occasional = true}},
      {"connected_ratio"});
}

}  // namespace fabricsim
