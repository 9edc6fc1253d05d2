#include "fabricsim/scenarios/options/common_options.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "fabricsim/runner/workers/resources.hpp"
#include "fabricsim/scenarios/options/memory_estimates.hpp"

namespace fabricsim {

void checkHasPairs(const Topology& topology) {
  if (topology.size().nodes < 2) {
    throw InputError("{} has a single node, so there is nothing to send; it needs at least 2",
                     topology.name());
  }
}

void checkHopsToWalk(const Topology& topology, int routesOfPair) {
  constexpr double maxHopsWalked = 2e10;
  const double nodes = topology.size().nodes;
  if (const double hops = nodes * nodes * routesOfPair * topology.meanHops().value_or(0);
      hops > maxHopsWalked) {
    throw InputError(
        "the paths of all pairs in {} have {:.2g} hops, and the limit is {:g}; try a smaller "
        "network of the same kind",
        topology.name(), hops, maxHopsWalked);
  }
}

void checkJoinsNoHosts(const Topology& topology, std::string_view what) {
  if (topology.size().furtherRails > 0) {
    throw InputError(
        "{} needs each node on one link, and {} has hosts with several; leave out --join-hosts",
        what, topology.name());
  }
}

void declareRouter(OptionSet& options, std::string& name) {
  options.add("router", "The router to use; 'fabricsim list' names all routers", name, anyName());
  options.alsoCall("routers");
}

void declareRouters(OptionSet& options, std::vector<std::string>& names) {
  options.add("routers", "The routers to compare; 'fabricsim list' names all routers", names,
              listOf(anyText("NAME")));
  options.alsoCall("router");
}

std::vector<const RouterEntry*> findRouters(const Catalog& catalog,
                                            const std::vector<std::string>& names,
                                            const std::vector<TopologyPointer>& topologies) {
  if (names.empty()) {
    throw InputError("no router is given; the choices are: {}",
                     join(catalog.routers.names(), ", "));
  }
  std::vector<const RouterEntry*> routers;
  for (const std::string& name : names) {
    for (const TopologyPointer& topology : topologies) {
      findRouter(catalog.routers, name, *topology);
    }
    const RouterEntry* router = &catalog.routers.find(name);
    if (std::ranges::find(routers, router) == routers.end()) {
      routers.push_back(router);
    }
  }
  return routers;
}

void FaultOptions::declare(OptionSet& options) {
  const OptionSet::Heading heading(options, Option::Section::Faults);
  options.add("fault-counts",
              "How many switches or links to kill at random, in place of a fault rate", count,
              optionally(integerIn<std::uint32_t>(0, maxPorts)));
  declareWithoutCount(options);
}

std::vector<double> FaultOptions::ratesOn(const Topology& topology,
                                          const std::vector<double>& rates,
                                          const std::vector<double>& defaultRates) const {
  if (!count) {
    return rates;
  }
  if (rates != defaultRates) {
    throw InputError("fault rates and fault-counts are both given; keep one");
  }
  double dead = 0;
  for (const FaultKind single : singleKindsOf(kind)) {
    if (*count > partCount(topology, single)) {
      throw InputError("fault-counts has {}, and {} has only {} {} that can fail", *count,
                       topology.name(), partCount(topology, single), faultKinds().show(single));
    }
    dead += *count;
  }
  return {dead / std::max(1U, partCount(topology, kind))};
}

void FaultOptions::declareWithoutCount(OptionSet& options) {
  const OptionSet::Heading heading(options, Option::Section::Faults);
  options.add("fault-kind", "The kind of part that random faults kill", kind, faultKinds());
  named.declare(options);
  ValueKind<std::int64_t> seeds =
      integerIn<std::int64_t>(0, std::numeric_limits<std::int64_t>::max());
  seeds.placeholder = "N";
  options.add("seed", "Seed of all random choices; the same seed gives the same results", seed,
              seeds);
}

void SingleFaultSetOptions::declare(OptionSet& options) {
  options.add("fault-rate", "Share of the switches or links to kill at random, as 0.1 or 10%", rate,
              share());
  options.alsoCall("rates");
  FaultOptions::declare(options);
}

FaultSet SingleFaultSetOptions::applyTo(const Network& network) const {
  const FaultSet fixed = named.applyTo(network);
  return RandomFaults(fixed, kind, count)
      .draw(ratesOn(network.topology(), {rate}).front(), seed, 0);
}

Testbed::Testbed(TopologyPointer topology, const FaultOptions& options)
    : network(std::move(topology)),
      namedFaults(options.named.applyTo(network)),
      randomFaults(namedFaults, options.kind, options.count) {}

void EngineOptions::declare(OptionSet& options) {
  options.add(
      "engine",
      "How packets travel: through the timed fabric, or by an untimed walk along the same paths",
      kind, engineKinds());
  fabric.declare(options);
}

void EngineOptions::check(const Topology& topology) const {
  fabric.check(topology);
  checkFitsMemory(topology.name(), trialBytes(topology),
                  kind == EngineKind::Packet ? "choose a smaller network, or --engine walk"
                                             : "choose a smaller network");
}

double EngineOptions::trialBytes(const Topology& topology) const {
  return networkBytes(topology) + (kind == EngineKind::Packet ? fabricBytes(topology, fabric) : 0);
}

}  // namespace fabricsim
