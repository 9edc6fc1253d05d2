#include <array>
#include <map>

#include <fmt/core.h>

#include "fabricsim/base/text.hpp"
#include "fabricsim/reports/figures/column_chart.hpp"
#include "fabricsim/reports/figures/curve_sorter.hpp"
#include "fabricsim/scenarios/studies/charts/charts.hpp"
#include "fabricsim/topologies/families/tree.hpp"

namespace fabricsim {
namespace {

constexpr std::array costLabels{"Saving in switches\nper node (%)", "Saving in links\nper node (%)",
                                "Saving in mean\npath length (%)"};
using Costs = std::array<double, costLabels.size()>;
/// By k and n.
using FamilyCosts = std::map<std::pair<std::int64_t, std::int64_t>, Costs>;

/// Hardware is counted for each node, since a fat tree has half as many as the others.
FamilyCosts costsOf(const ResultsFile& results, Tree::Kind kind) {
  FamilyCosts family;
  for (const CsvRecord& row : results.records()) {
    const std::vector<std::string> spec = split(results.text(row, "topology"), ':');
    if (canonicalName(spec.front()) != Tree::familyName(kind)) {
      continue;
    }
    const std::vector<std::string> sizes = split(spec.back(), ',');
    const auto k = toInteger(sizes.front());
    const auto n = toInteger(sizes.back());
    if (sizes.size() != 2 || !k || !n) {
      results.reject(row, "a tree's name must end in k,n");
    }
    const double nodes = results.number(row, "nodes");
    family[{*k, *n}] = {results.number(row, "switches") / nodes,
                        results.number(row, "links") / nodes,
                        results.number(row, "mean_hops") + nodeLinksInPath};
  }
  return family;
}

Chart savingChart(const ResultsFile& results, const ChartSettings& /*settings*/) {
  Chart chart{{.label = "Levels n", .tickStep = 1}};
  const FamilyCosts mikant = costsOf(results, Tree::Kind::Mikant);
  for (const auto& [kind, title] : {std::pair(Tree::Kind::FatTree, "MiKANT against fat tree"),
                                    std::pair(Tree::Kind::Clos, "MiKANT against Clos")}) {
    for (const auto& [size, costs] : costsOf(results, kind)) {
      const auto ours = mikant.find(size);
      for (std::size_t cost = 0; ours != mikant.end() && cost < costs.size(); ++cost) {
        Panel& panel = panelTitled(chart, title, {costLabels.at(cost), 0});
        addPoint(
            curveLike(panel, {fmt::format("k = {}", size.first)}),
            {static_cast<double>(size.second), 100 * (1 - ours->second.at(cost) / costs.at(cost))});
      }
    }
  }
  return chart;
}

}  // namespace

std::vector<ChartKind> describeCharts() {
  return withSettingCharts({{.name = "saving",
                             .make = savingChart,
                             .needs = "a MiKANT and a fat tree or Clos network of the same k and n",
                             .occasional = true}},
                           {"mean_hops"});
}

}  // namespace fabricsim
