#include "fabricsim/scenarios/studies/latency/load_trials.hpp"

#include "fabricsim/scenarios/studies/latency/load_encoding.hpp"
#include "fabricsim/scenarios/studies/memory_estimates.hpp"
#include "fabricsim/scenarios/trials/trial_runner.hpp"
#include "fabricsim/scenarios/workers/resources.hpp"
#include "fabricsim/sim/changing_faults.hpp"

namespace fabricsim {
namespace {

/// About half a second of walking.
constexpr double hopsForBounds = 1e7;

}  // namespace

/// The same for every router and load, so that they differ by nothing else.
RandomStream LoadTrials::streamOf(const LoadCase& of, std::size_t faultSet) const {
  return RandomStream(settings_.faults.seed)
      .branch("traffic")
      .branch(of.testbed->randomFaults.deadCount(of.faultRate))
      .branch(faultSet);
}

RouteBounds LoadTrials::boundsFor(const LoadCase& of, std::size_t faultSet) const {
  const FaultSet faults = of.faultSet(settings_, faultSet);
  Navigator navigator = of.router->navigator(faults);
  if (settings_.replaysTrace()) {
    return boundsOf(navigator, settings_.fabric, settings_.traceOn(faults.network().topology()));
  }
  const RandomStream random = streamOf(of, faultSet);
  const auto traffic = settings_.pattern->make(faults, settings_.traffic, random);
  return boundsOf(navigator, settings_.fabric, *traffic, random.branch("bounds"), hopsForBounds);
}

LoadResult LoadTrials::resultFor(const LoadPoint& point, std::size_t faultSet) const {
  const FaultSet faults = point.of->faultSet(settings_, faultSet);
  const RandomStream random = streamOf(*point.of, faultSet);
  LoadPlan plan = settings_.planFor(faults.network().topology());
  std::unique_ptr<Traffic> traffic;
  std::unique_ptr<Workload> workload;
  if (settings_.replaysTrace()) {
    workload = traceWorkload(settings_.traceOn(faults.network().topology()), faults);
  } else {
    const int flits = settings_.fabric.packetFlits;
    traffic = settings_.pattern->make(faults, settings_.traffic, random);
    workload =
        syntheticWorkload(faults.network(), *traffic,
                          {settings_.injection, point.load / flits, plan.horizon()}, flits, random);
  }

  if (const FailureOptions& failures = settings_.failures; failures.any()) {
    const LoadCase& of = *point.of;
    ChangingFaults changes(faults, *of.router,
                           failures.timeline(*of.plannedEvents, faults, settings_.faults.kind,
                                             random.branch("failures")),
                           failures.noticeDelay);
    return runLoad(changes.navigator(), settings_.fabric, *workload, plan, &changes);
  }
  const RouteBounds& bounds = point.of->bounds[faultSet];
  if (bounds.throughput && bounds.method != BoundMethod::Sampled) {
    plan.bottleneckUse = point.load / *bounds.throughput;
  }
  Navigator navigator = point.of->router->navigator(faults);
  return runLoad(navigator, settings_.fabric, *workload, plan);
}

/// The packets inside follow from Little's law, with the waits of a queue as busy as the busiest
/// channel, until the buffers are full.
double LoadTrials::trialBytes(const LoadPoint& point) const {
  const Topology& topology = point.of->testbed->network.topology();
  const double capacity = packetCapacity(topology, settings_.fabric);
  double inside = std::min(capacity, static_cast<double>(settings_.traceOn(topology).size()));
  for (const RouteBounds& bounds : point.of->bounds) {
    const double created = topology.size().nodes * point.load / settings_.fabric.packetFlits;
    const double idle = std::max(1e-3, 1 - point.load / bounds.throughput.value_or(1));
    inside = std::max(inside, created * bounds.zeroLoadLatency.value_or(0) * (1 + 1 / idle) / 2);
  }
  return settings_.idleBytes(topology) + packetsBytes(std::min(inside, capacity));
}

void LoadTrials::computeBounds(std::span<LoadCase> cases, std::size_t loadCount) const {
  const std::size_t sets = settings_.faultSets;
  std::vector<std::pair<LoadCase*, std::size_t>> wanted;
  Batch batch{.title = "bounds"};
  for (LoadCase& of : cases) {
    of.bounds.resize(sets);
    batch.bytesEach =
        std::max(batch.bytesEach, settings_.idleBytes(of.testbed->network.topology()));
    for (std::size_t set = 0; set < sets; ++set) {
      bool needed = sharing_ == Sharing::ByCaller;
      for (std::size_t load = 0; load < loadCount && !needed; ++load) {
        needed = runner_.owns((of.number * loadCount + load) * sets + set);
      }
      if (needed) {
        wanted.emplace_back(&of, set);
      }
    }
  }
  batch.count = wanted.size();
  batch.keyOf = [&](std::size_t trial) {
    return fmt::format("bounds/{}/{}", wanted[trial].first->number, wanted[trial].second);
  };
  runner_.runAll(
      batch,
      [&](std::size_t trial) { return boundsFor(*wanted[trial].first, wanted[trial].second); },
      [&](std::size_t trial, const RouteBounds& bounds) {
        wanted[trial].first->bounds[wanted[trial].second] = bounds;
      });
}

void LoadTrials::simulate(std::span<const LoadPoint> points, const Collect& collect) const {
  const std::size_t sets = settings_.faultSets;
  Batch batch{points.size() * sets, 0, [&](std::size_t trial) {
                const LoadPoint& point = points[trial / sets];
                return fmt::format("{}/{}/{}", point.of->number, trial % sets, point.load);
              }};
  for (const LoadPoint& point : points) {
    const double bytes = trialBytes(point);
    checkFitsMemory(
        fmt::format("{} at load {:g}", point.of->testbed->network.topology().name(), point.load),
        bytes, "choose lower --loads, or smaller buffers");
    batch.bytesEach = std::max(batch.bytesEach, bytes);
  }
  const auto run = [&](std::size_t trial) { return resultFor(points[trial / sets], trial % sets); };
  const auto take = [&](std::size_t trial, const LoadResult& result) {
    collect(trial / sets, trial % sets, result);
  };
  if (sharing_ == Sharing::ByCaller) {
    runner_.runAll(batch, run, take);
  } else {
    runner_.runShare(batch, run, take);
  }
}

}  // namespace fabricsim
