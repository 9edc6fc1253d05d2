// Adds the command "distances", which counts the pairs of nodes at each distance and draws them.

#include <iostream>

#include "fabricsim/cli/command_line.hpp"
#include "fabricsim/reports/figures/curve_sorter.hpp"
#include "fabricsim/reports/tables/report.hpp"
#include "fabricsim/scenarios/options/network_options.hpp"

namespace {

using namespace fabricsim;

// The study writes these columns, and its chart reads them.
constexpr TextColumn networkColumn{"network"};
constexpr NumberColumn hopsColumn{"hops"};
constexpr NumberColumn pairsColumn{"node_pairs"};

class Distances final : public Study {
 public:
  void declare(OptionSet& options) override { networks_.declare(options); }
  void prepare(const Catalog& catalog) override { topologies_ = networks_.parseAll(catalog); }

  void run(const StudyContext& context) override {
    for (const TopologyPointer& topology : topologies_) {
      int hops = 0;
      for (const std::uint64_t pairs : topology->pairsByHops()) {
        context.report.add(
            {{networkColumn, topology->name()}, {hopsColumn, hops++}, {pairsColumn, pairs}});
      }
    }
  }

 private:
  NetworkOptions networks_;
  std::vector<TopologyPointer> topologies_;
};

Chart pairsChart(const ResultsFile& results, const ChartSettings& /*settings*/) {
  Chart chart{{"Distance (hops)"}};
  for (const CsvRecord& row : results.records()) {
    Panel& panel = panelTitled(chart, "", {"Ordered pairs of nodes", 0});
    addPoint(curveLike(panel, {results.read(row, networkColumn)}),
             {results.read(row, hopsColumn), results.read(row, pairsColumn)});
  }
  return chart;
}

}  // namespace

int main(int argc, char** argv) try {
  Catalog catalog;
  catalog.studies.add(
      {.name = "distances",
       .help = "Count the pairs of nodes at each distance",
       .example = "mesh:8x8 torus:8x8 --out results",
       .make = std::make_unique<Distances>,
       .charts = {{.name = "pairs", .mark = std::string(pairsColumn), .make = pairsChart}}});
  return runCommandLine(argc, argv, catalog);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';  // Such as a name that is taken.
  return 1;
}
