#include "fabricsim/scenarios/options/table_plan.hpp"

#include <algorithm>

#include "fabricsim/runner/trials/progress_bar.hpp"
#include "fabricsim/runner/trials/trial_runner.hpp"
#include "fabricsim/runner/workers/resources.hpp"
#include "fabricsim/topologies/graph/graph.hpp"

namespace fabricsim {
namespace {

/// Each step of a search looks along one link. These take several hours.
constexpr double maxSearchSteps = 2e12;
/// Making all tables at once is about this many times sooner for each.
constexpr double gainOfAllAtOnce = 4;

double destinationsOf(const Topology& topology) {
  return std::min(topology.size().nodes, topology.size().switches);
}

/// The bytes that a cache of such tables will take.
double cacheBytes(const Topology& topology, double tableBytes, double packets) {
  const double all = std::min(destinationsOf(topology), packets) * tableBytes;
  const double missed = all > maxTableBytes() ? packets * (1 - maxTableBytes() / all) : 0;
  if (const double steps = missed * topology.size().ports; steps > maxSearchSteps) {
    throw InputError(
        "{} needs {:.3g} GB of routing tables, of which {:.3g} GB fit in memory, and making the "
        "others again would take about {:.1g} steps, where the limit is {:g}; send fewer packets, "
        "or choose a smaller network",
        topology.name(), all / 1e9, maxTableBytes() / 1e9, steps, maxSearchSteps);
  }
  return std::min(all, maxTableBytes());
}

}  // namespace

void TablePlan::add(const TopologyPointer& topology, const std::vector<const RouterEntry*>& routers,
                    double packets) {
  const double allBytes = destinationsOf(*topology) * topology->distanceTableBytes();
  double bytes = 0;
  if (allBytes > 0 && allBytes <= maxTableBytes() &&
      packets * gainOfAllAtOnce >= destinationsOf(*topology)) {
    shared_.push_back(topology);
    sharedBytes_ += allBytes;
  } else {
    bytes = cacheBytes(*topology, topology->distanceTableBytes(), packets);
  }
  if (const auto* graph = topology->as<Graph>()) {
    bytes += graph->nearerPortBytes();
  }
  for (const RouterEntry* router : routers) {
    bytes += cacheBytes(*topology, router->tableEntryBytes * topology->size().switches, packets);
  }
  workerBytes_ = std::max(workerBytes_, bytes);
  checkFitsMemory("routing by tables on " + topology->name(), sharedBytes_ + workerBytes_,
                  "choose a smaller network");
}

void TablePlan::shareWith(TrialRunner& runner) const {
  for (const TopologyPointer& topology : shared_) {
    runner.beforeFirstTrial([topology] {
      ProgressBar progress("distances", static_cast<std::size_t>(destinationsOf(*topology)),
                           "tables");
      topology->makeDistanceTables([&] { progress.advance(); });
    });
  }
}

}  // namespace fabricsim
