#include "fabricsim/scenarios/options/router_choice.hpp"

#include <algorithm>

#include <spdlog/spdlog.h>

#include "fabricsim/scenarios/options/common_options.hpp"
#include "fabricsim/topologies/families/grid.hpp"
#include "fabricsim/topologies/families/tree.hpp"

namespace fabricsim {

void RouterChoice::declare(OptionSet& options) {
  declareRouters(options, forAll_);
  const OptionSet::Heading heading(options, Option::Section::Routers);
  options.add("network-routers",
              "One router for each network, in the order of the networks, in place of --routers",
              forEach_, listOf(anyText("NAME")));
}

std::vector<RoutedNetwork> RouterChoice::resolve(
    const Catalog& catalog, const std::vector<TopologyPointer>& topologies) const {
  if (!forEach_.empty()) {
    return pairedWith(catalog, topologies);
  }
  const Routers routers = findRouters(catalog, forAll_, {});
  for (const RouterEntry* router : routers) {
    if (std::ranges::none_of(
            topologies, [&](const TopologyPointer& topology) { return router->fits(*topology); })) {
      findRouter(catalog.routers, router->name, *topologies.front());  // It throws the reason.
    }
  }
  std::vector<RoutedNetwork> networks;
  for (const TopologyPointer& topology : topologies) {
    Routers fitting;
    for (const RouterEntry* router : routers) {
      try {
        fitting.push_back(&findRouter(catalog.routers, router->name, *topology));
      } catch (const InputError& error) {
        if (router->fits(*topology)) {
          throw;
        }
        spdlog::warn("left out: {}", error.what());
      }
    }
    if (!fitting.empty()) {
      networks.push_back({topology, std::move(fitting)});
    }
  }
  return networks;
}

std::vector<RoutedNetwork> RouterChoice::pairedWith(
    const Catalog& catalog, const std::vector<TopologyPointer>& topologies) const {
  if (forAll_ != defaults_) {
    throw InputError("routers and network-routers are both given; keep one");
  }
  if (forEach_.size() != topologies.size()) {
    throw InputError(
        "network-routers needs one router for each of the {} networks, and {} are given; a network "
        "that is named twice counts once, unless it has two labels",
        topologies.size(), forEach_.size());
  }
  std::vector<RoutedNetwork> networks;
  networks.reserve(topologies.size());
  for (const TopologyPointer& topology : topologies) {
    networks.push_back(
        {topology, {&findRouter(catalog.routers, forEach_[networks.size()], *topology)}});
  }
  return networks;
}

void noteBetterRouter(const RoutedNetwork& network, bool hasFaults) {
  const Topology& topology = *network.topology;
  // On a healthy grid or tree, the two take the same paths as `usual`.
  const bool isSuited = topology.as<Grid>() != nullptr || topology.as<Tree>() != nullptr;
  const auto isPoor = [&](const RouterEntry* router) {
    return router->name == "optimal" ? hasFaults || !isSuited
                                     : router->name == "shortest" && !isSuited;
  };
  if (std::ranges::all_of(network.routers, isPoor)) {
    spdlog::info(
        "the router {} does not balance its paths between the switches of {}{}, which can lower "
        "the throughput; to compare networks, give --routers usual",
        network.routers.front()->name, topology.name(), hasFaults ? " with faults" : "");
  }
}

}  // namespace fabricsim
