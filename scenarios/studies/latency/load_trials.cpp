#include "fabricsim/scenarios/studies/latency/load_trials.hpp"

#include "fabricsim/runner/trials/trial_runner.hpp"
#include "fabricsim/runner/workers/resources.hpp"
#include "fabricsim/scenarios/options/memory_estimates.hpp"
#include "fabricsim/scenarios/studies/latency/load_encoding.hpp"
#include "fabricsim/sim/fabric/changing_faults.hpp"

namespace fabricsim {
namespace {

/// A batch has a trial for each fault set of each of its points.
struct TrialNumbers {
  std::size_t of(std::size_t point, std::size_t faultSet) const {
    return point * faultSets + faultSet;
  }
  std::size_t pointOf(std::size_t trial) const { return trial / faultSets; }
  std::size_t faultSetOf(std::size_t trial) const { return trial % faultSets; }

  std::size_t faultSets;
};

}  // namespace

RandomStream LoadCase::trafficStream(const LoadSettings& settings, std::size_t index) const {
  return RandomStream(settings.faults.seed)
      .branch("traffic")
      .branch(testbed->randomFaults.deadCount(faultRate))
      .branch(index);
}

std::unique_ptr<Traffic> LoadCase::traffic(const LoadSettings& settings, const FaultSet& faults,
                                           std::size_t index) const {
  if (settings.matrixPath) {
    return matrixTraffic(faults, settings.matrices.at(&topology()));
  }
  if (settings.pattern->makeAgainst) {
    Navigator routes = navigator(settings, faults, index);
    return settings.pattern->makeAgainst(routes);
  }
  return settings.pattern->make(faults, settings.patternOptions.of(settings.trafficName),
                                trafficStream(settings, index));
}

RouteBounds LoadTrials::boundsFor(const LoadCase& of, std::size_t faultSet) const {
  const FaultSet faults = of.faultSet(settings_, faultSet);
  Navigator navigator = of.navigator(settings_, faults, faultSet);
  if (settings_.replaysTrace()) {
    return boundsOf(navigator, settings_.fabric, settings_.traceOn(faults.network().topology()));
  }
  const std::unique_ptr<Traffic> traffic = of.traffic(settings_, faults, faultSet);
  const PacketMix packets = settings_.packets();
  FabricConfig fabric = settings_.fabric;
  // Only the latency depends on a packet's length.
  RouteBounds bounds;
  double latency = 0;
  for (const PacketMix::Length& length : packets.lengths) {
    fabric.packetFlits = length.flits;
    bounds =
        boundsOf(navigator, fabric, *traffic,
                 of.trafficStream(settings_, faultSet).branch("bounds"), settings_.hopsForBounds);
    latency += packets.shareOf(length) * bounds.zeroLoadLatency.value_or(0);
  }
  bounds.zeroLoadLatency = bounds.zeroLoadLatency ? std::optional(latency) : std::nullopt;
  return bounds;
}

LoadResult LoadTrials::resultFor(const LoadPoint& point, std::size_t faultSet) const {
  const FaultSet faults = point.of->faultSet(settings_, faultSet);
  const RandomStream random = point.of->trafficStream(settings_, faultSet);
  LoadPlan plan = settings_.planFor(faults.network().topology());
  plan.warmup *= point.lengthFactor;
  plan.cycles *= point.lengthFactor;
  // After a burst, a long packet or an outage, nodes that are far behind may yet catch up.
  plan.stopsIfHopeless = point.role == LoadPoint::Role::Probe && plan.burstPeriod == 0 &&
                         settings_.packets().lengths.size() == 1 && !settings_.failures.any();
  std::unique_ptr<Traffic> traffic;
  std::unique_ptr<Workload> workload;
  if (settings_.replaysTrace()) {
    workload = traceWorkload(settings_.traceOn(faults.network().topology()), faults);
  } else {
    const PacketMix packets = settings_.packets();
    traffic = point.of->traffic(settings_, faults, faultSet);
    workload = syntheticWorkload(
        faults.network(), *traffic,
        {settings_.injection, point.load / packets.meanFlits(), plan.horizon()}, packets, random);
  }

  if (const FailureOptions& failures = settings_.failures; failures.any()) {
    const LoadCase& of = *point.of;
    ChangingFaults changes(faults, *of.router,
                           failures.timeline(*of.plannedEvents, faults, settings_.faults.kind,
                                             random.branch("failures")),
                           failures.noticeDelay, routerStream(settings_.faults.seed, faultSet));
    return runLoad(changes.navigator(), settings_.fabric, *workload, plan, &changes);
  }
  const RouteBounds& bounds = point.of->bounds[faultSet];
  if (bounds.throughput && bounds.method != BoundMethod::Sampled) {
    plan.bottleneckUse = point.load / *bounds.throughput;
  }
  Navigator navigator = point.of->navigator(settings_, faults, faultSet);
  return runLoad(navigator, settings_.fabric, *workload, plan);
}

/// The packets inside follow from Little's law, with the waits of a queue as busy as the busiest
/// channel, until the buffers are full.
double LoadTrials::trialBytes(const LoadPoint& point) const {
  const Topology& topology = point.of->topology();
  const double capacity = packetCapacity(topology, settings_.fabric);
  double inside = std::min(capacity, static_cast<double>(settings_.traceOn(topology).size()));
  for (const RouteBounds& bounds : point.of->bounds) {
    const double created = topology.size().nodes * point.load / settings_.packets().meanFlits();
    const double idle = std::max(1e-3, 1 - point.load / bounds.throughput.value_or(1));
    inside = std::max(inside, created * bounds.zeroLoadLatency.value_or(0) * (1 + 1 / idle) / 2);
  }
  return settings_.idleBytes(topology) + packetsBytes(std::min(inside, capacity));
}

void LoadTrials::computeBounds(std::span<LoadCase> cases, std::size_t loadCount) const {
  const TrialNumbers numbers{settings_.faultSets};
  const auto caseOf = [&](std::size_t trial) -> LoadCase& { return cases[numbers.pointOf(trial)]; };
  Batch batch{.count = numbers.of(cases.size(), 0), .title = "bounds"};
  for (LoadCase& of : cases) {
    of.bounds.resize(settings_.faultSets);
    batch.bytesEach = std::max(batch.bytesEach, settings_.idleBytes(of.topology()));
  }
  batch.keyOf = [&](std::size_t trial) {
    return fmt::format("bounds/{}/{}", caseOf(trial).number, numbers.faultSetOf(trial));
  };
  // The bounds of a fault set are needed wherever one of its loads is simulated.
  batch.chainsOf = [&](std::size_t trial) {
    std::vector<std::size_t> chains;
    for (std::size_t load = 0; load < loadCount; ++load) {
      chains.push_back(
          numbers.of(caseOf(trial).number * loadCount + load, numbers.faultSetOf(trial)));
    }
    return sharing_ == Sharing::ByCaller ? std::vector{caseOf(trial).number} : chains;
  };
  runner_.run(
      batch, [&](std::size_t trial) { return boundsFor(caseOf(trial), numbers.faultSetOf(trial)); },
      [&](std::size_t trial, const RouteBounds& bounds) {
        caseOf(trial).bounds[numbers.faultSetOf(trial)] = bounds;
      });
}

void LoadTrials::simulate(std::span<const LoadPoint> points, const Collect& collect) const {
  const TrialNumbers numbers{settings_.faultSets};
  std::vector<Run> runs;
  for (std::size_t trial = 0; trial < numbers.of(points.size(), 0); ++trial) {
    runs.push_back({numbers.pointOf(trial), numbers.faultSetOf(trial)});
  }
  simulate(points, runs, false, collect);
}

void LoadTrials::simulate(std::span<const LoadPoint> points, std::span<const Run> runs,
                          bool mayBeAbsent, const Collect& collect) const {
  Batch batch{.count = runs.size(), .mayBeAbsentFromShards = mayBeAbsent};
  const auto pointOf = [&](std::size_t trial) { return points[runs[trial].point]; };
  batch.keyOf = [&](std::size_t trial) {
    const LoadPoint point = pointOf(trial);
    return fmt::format("{}/{}/{}{}{}", point.of->number, runs[trial].faultSet, point.load,
                       point.lengthFactor > 1 ? fmt::format("/x{}", point.lengthFactor) : "",
                       point.role == LoadPoint::Role::WholeProbe ? "/whole" : "");
  };
  for (const LoadPoint& point : points) {
    const double bytes = trialBytes(point);
    checkFitsMemory(fmt::format("{} at load {:g}", point.of->topology().name(), point.load), bytes,
                    "choose lower --loads, or smaller buffers");
    batch.bytesEach = std::max(batch.bytesEach, bytes);
  }
  if (sharing_ == Sharing::ByCaller) {
    batch.chainsOf = [&](std::size_t trial) { return std::vector{pointOf(trial).of->number}; };
  }
  runner_.run(
      batch, [&](std::size_t trial) { return resultFor(pointOf(trial), runs[trial].faultSet); },
      [&](std::size_t trial, const LoadResult& result) {
        collect(runs[trial].point, runs[trial].faultSet, result);
      });
}

}  // namespace fabricsim
