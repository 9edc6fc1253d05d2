#include "fabricsim/scenarios/studies/latency/load_cases.hpp"

namespace fabricsim {

void LoadCases::declare(OptionSet& options) {
  networks_.declare(options);
  networks_.declareLabels(options);
  routers_.declare(options);
  options.add("fault-rate", "Shares of the switches or links to kill at random, as 0.1 or 10%",
              faultRates_, shares());
  options.alsoCall("rates");
}

std::vector<TopologyPointer> LoadCases::parse(const Catalog& catalog) {
  routed_ = routers_.resolve(catalog, networks_.parseAll(catalog));
  std::vector<TopologyPointer> topologies(routed_.size());
  std::ranges::transform(routed_, topologies.begin(), &RoutedNetwork::topology);
  return topologies;
}

void LoadCases::build(LoadSettings& settings, double load) {
  for (const RoutedNetwork& network : routed_) {
    const Topology& topology = *network.topology;
    settings.tables.add(network.topology, network.routers, settings.packetsInRun(topology, load));
    const Testbed& testbed = testbeds_.emplace_back(network.topology, settings.faults);
    const std::vector<FaultEvent>& events = plannedEvents_.emplace_back(settings.failures.resolve(
        testbed.namedFaults, settings.faults.kind, settings.planFor(topology)));
    for (const RouterEntry* router : network.routers) {
      for (const double rate : settings.faults.ratesOn(topology, faultRates_)) {
        cases_.push_back({cases_.size(), &testbed, router, rate, &events});
      }
    }
    noteBetterRouter(network, hasRandomFaults() || testbed.namedFaults.any());
  }
}

void LoadCases::warnOfSmallBuffers(const FabricConfig& fabric) const {
  for (const Testbed& testbed : testbeds_) {
    fabric.warnOfSmallBuffers(testbed.network);
  }
}

std::vector<const LoadCase*> LoadCases::oneOfEachNetwork() const {
  std::vector<const LoadCase*> firsts;
  for (const LoadCase& of : cases_) {
    if (firsts.empty() || firsts.back()->testbed != of.testbed) {
      firsts.push_back(&of);
    }
  }
  return firsts;
}

}  // namespace fabricsim
