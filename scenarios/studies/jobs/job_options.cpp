#include "fabricsim/scenarios/studies/jobs/job_options.hpp"

#include <cmath>

#include "fabricsim/runner/workers/resources.hpp"
#include "fabricsim/scenarios/inputs/placement_file.hpp"
#include "fabricsim/scenarios/options/unit_settings.hpp"
#include "fabricsim/scenarios/studies/jobs/job_trial.hpp"
#include "fabricsim/topologies/variant.hpp"

namespace fabricsim {
namespace {

bool namesPlacementFile(std::string_view text) {
  return std::ranges::any_of(split(text, ','), [](const std::string& part) {
    return part != "linear" && part != "random";
  });
}

Option placementOption(std::string& placement) {
  return {"placement",
          "Which nodes the ranks get: the first, random ones, or those that a file lists",
          "linear|random|FILE",
          Option::Form::Single,
          namesPlacementFile,
          [&placement](const std::vector<std::string>& texts) { placement = join(texts, ","); },
          [&placement] { return std::vector{placement}; },
          Option::Scale::Choice};
}

}  // namespace

void JobOptions::declare(OptionSet& options) {
  networks.declareLabels(options);
  routers.declare(options);
  options.add(placementOption(placement));
  options.add("background",
              "The load that the nodes outside the jobs offer, in flits per node per cycle",
              backgroundLoad, measuring(Measure::Rate, share()));
  options.add("background-traffic",
              "The pattern of the background load; 'fabricsim list' names the patterns",
              backgroundTraffic, anyName());
  options.add("baseline", "Also run each job alone on the healthy network, for its slowdown",
              runsBaseline, truthValue());
  options.add("fault-rate", "Shares of the switches or links to kill at random, as 0.1 or 10%",
              faultRates, shares());
  options.alsoCall("rates");
  options.add("fault-sets", "Runs to average where faults, placement or background are random",
              faultSets, integerIn<std::size_t>(1, 10'000));
  faults.declare(options);
  failures.declare(options);
  machine.messages.declare(options);
  machine.declare(options);
}

void JobOptions::declareCopies(OptionSet& options) {
  options.add("copies", "Run this many of each job at once, each on nodes of its own", copies,
              integerIn(1, 10'000));
}

void JobOptions::declareMessageLog(OptionSet& options) {
  const OptionSet::Heading heading(options, Option::Section::Output);
  options.addSwitch("message-log", "Write a CSV with a row for each message", logsMessages);
}

void JobOptions::prepare(const Catalog& catalog) {
  const std::vector<RoutedNetwork> routed = routers.resolve(catalog, networks.parseAll(catalog));
  units = realUnitsOf(catalog);
  failures.units = units.value_or(Units());
  backgroundPattern = &catalog.traffic.find(backgroundTraffic);
  if (!backgroundPattern->make) {
    throw InputError("background-traffic: '{}' cannot run beside a job", backgroundTraffic);
  }
  if (namesPlacementFile(placement) && !std::filesystem::exists(placement)) {
    throw InputError("placement '{}' is neither linear nor random, and no such file exists",
                     placement);
  }
  for (const RoutedNetwork& network : routed) {
    const Topology& topology = *network.topology;
    machine.fabric.check(topology);
    faults.named.checkIds(topology);
    backgroundPattern->check(topology, backgroundPattern->options);
    checkFitsMemory("a program on each node of " + topology.name(),
                    machineBytes(topology, machine.fabric), "choose a smaller network");
    JobSite& site = sites.emplace_back(network, faults);
    site.faultRates = faults.ratesOn(topology, faultRates);
    site.events = failures.resolve(site.testbed.namedFaults, faults.kind, {});
    if (const TopologyPointer plain = TopologyVariant::beforeSlowLinks(topology)) {
      site.atFullSpeed.emplace(plain);
    }
    if (namesPlacementFile(placement)) {
      site.listedNodes = readPlacement(placement, topology);
    }
    machine.fabric.warnOfSmallBuffers(site.testbed.network);
    noteBetterRouter(network, std::ranges::max(site.faultRates) > 0 ||
                                  site.testbed.namedFaults.any() || failures.any());
    tables.add(network.topology, network.routers,
               topology.size().nodes * std::max(8.0, std::log2(topology.size().nodes)));
  }
}

std::vector<JobPoint> JobOptions::pointsFor(const std::vector<int>& jobRanks) const {
  std::vector<int> all;
  for (const int ranks : jobRanks) {
    all.insert(all.end(), copies, ranks);
  }
  std::vector<JobPoint> points;
  for (const JobSite& site : sites) {
    for (const double rate : site.faultRates) {
      for (const RouterEntry* router : site.routed.routers) {
        points.push_back({&site, router, rate, all});
      }
      if (const JobTrial first(*this, points.back(), 0); !first.problem().empty()) {
        throw InputError("{}", first.problem());
      }
    }
  }
  return points;
}

std::size_t JobOptions::setsAt(const JobPoint& point) const {
  return point.site->testbed.randomFaults.variesAt(point.faultRate) || placesAtRandom() ||
                 backgroundLoad > 0 || failures.meanToFailure
             ? faultSets
             : 1;
}

bool JobOptions::disturbsJobs() const {
  return std::ranges::max(faultRates) > 0 || faults.count > 0U || !faults.named.empty() ||
         sites.front().atFullSpeed || failures.any() || backgroundLoad > 0 || copies > 1;
}

}  // namespace fabricsim
