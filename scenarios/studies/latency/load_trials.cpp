#include "fabricsim/scenarios/studies/latency/load_trials.hpp"

#include "fabricsim/scenarios/workers/progress_bar.hpp"
#include "fabricsim/scenarios/workers/worker_pool.hpp"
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

void LoadTrials::computeBounds(std::span<LoadCase> cases) const {
  const std::size_t sets = settings_.faultSets;
  ProgressBar progress("bounds", cases.size() * sets);
  runTrials(
      cases.size() * sets, context_.jobs,
      [&](std::size_t trial, ByteWriter& result) {
        result.put(boundsFor(cases[trial / sets], trial % sets));
      },
      [&](std::size_t trial, ByteReader& result) {
        result.get(cases[trial / sets].bounds.emplace_back());
        progress.advance();
      });
}

void LoadTrials::simulate(std::span<const LoadPoint> points, const Collect& collect) const {
  const std::size_t sets = settings_.faultSets;
  ProgressBar progress(context_.name, points.size() * sets);
  runTrials(
      points.size() * sets, context_.jobs,
      [&](std::size_t trial, ByteWriter& bytes) {
        const LoadResult result = resultFor(points[trial / sets], trial % sets);
        bytes.put(result.totals);
        bytes.put(result.latencies);
        bytes.put(result.deadlockCycle);
        bytes.put(result.channels);
        bytes.put(result.packets);
        bytes.put(result.windows);
      },
      [&](std::size_t trial, ByteReader& bytes) {
        LoadResult result;
        bytes.get(result.totals);
        bytes.get(result.latencies);
        bytes.get(result.deadlockCycle);
        bytes.get(result.channels);
        bytes.get(result.packets);
        bytes.get(result.windows);
        collect(trial / sets, trial % sets, result);
        progress.advance();
      });
}

}  // namespace fabricsim
