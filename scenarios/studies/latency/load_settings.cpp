#include "fabricsim/scenarios/studies/latency/load_settings.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <spdlog/spdlog.h>

#include "fabricsim/runner/workers/resources.hpp"
#include "fabricsim/scenarios/inputs/matrix_file.hpp"
#include "fabricsim/scenarios/inputs/trace_file.hpp"
#include "fabricsim/scenarios/options/memory_estimates.hpp"
#include "fabricsim/scenarios/options/unit_settings.hpp"
#include "fabricsim/sim/load/time_series.hpp"

namespace fabricsim {
namespace {

constexpr Cycle maxCycles = 1'000'000'000;
constexpr double maxPacketsLogged = 1 << 22;

Cycle longestLoneLatency(const LoadSettings& settings, const Topology& topology) {
  const FabricConfig& fabric = settings.fabric;
  const int flits = settings.packets().maxFlits();
  return fabric.latencyAlone<Cycle>(topology.longestPathDelay(fabric.linkDelay),
                                    topology.diameterHops(), flits) +
         fabric.creditStalls(flits, std::vector(nodeLinksInPath, fabric.linkDelay));
}

/// The least of 1, 2, 5, 10, 20 ... that cuts the time into at most 60 windows.
Cycle roundStep(Cycle cycles) {
  for (Cycle power = 1;; power *= 10) {
    for (const Cycle step : {power, 2 * power, 5 * power}) {
      if (60 * step >= cycles) {
        return step;
      }
    }
  }
}

/// For traffic that comes from a file, which the flag of the same name gives.
void takeTrafficName(LoadSettings& settings, std::string_view wanted, bool hasFile) {
  const std::string name = canonicalName(settings.trafficName);
  if (!hasFile) {
    throw InputError("traffic '{0}' needs a file; give it with --{0}", name);
  }
  if (name != wanted && name != LoadSettings().trafficName) {
    throw InputError("traffic '{}' and a {} are both given; keep one", name, wanted);
  }
  settings.trafficName = wanted;
}

void resolveTrace(LoadSettings& settings, const std::vector<TopologyPointer>& topologies) {
  takeTrafficName(settings, traceTrafficName, settings.tracePath.has_value());
  if (settings.matrixPath) {
    throw InputError("a matrix and a trace are both given; keep one");
  }
  for (const TopologyPointer& topology : topologies) {
    settings.traces[topology.get()] = readTrace(*settings.tracePath, *topology, settings.fabric,
                                                settings.units.value_or(Units()));
  }
}

/// A run that is far shorter than its own time scales would measure nothing, and take long to.
void checkRunLength(const LoadSettings& settings, const Topology& topology, double greatestLoad) {
  const Cycle longest = longestLoneLatency(settings, topology);
  if (longest > std::max<Cycle>(settings.warmup + settings.cycles, 1000)) {
    throw InputError(
        "even a lone packet takes up to {0} cycles on {1}, longer than the whole run; raise warmup "
        "and cycles to several times {0}",
        longest, topology.name());
  }
  if (settings.injection.period() > settings.cycles) {
    throw InputError(
        "a burst and its pause take {0} cycles, longer than the measurement; raise cycles to many "
        "times {0}",
        settings.injection.period());
  }
  const double packets = settings.packetsInRun(topology, greatestLoad);
  if (settings.logsPackets && packets > maxPacketsLogged) {
    throw InputError(
        "packet-log: a run on {} has about {:.0f} packets, and the limit is {:.0f}; lower cycles",
        topology.name(), packets, maxPacketsLogged);
  }
}

}  // namespace

void LoadSettings::declareTraffic(OptionSet& options) {
  options.add("traffic", "The traffic pattern; 'fabricsim list' names all patterns", trafficName,
              anyName());
  const OptionSet::Heading heading(options, Option::Section::Traffic);
  options.add("matrix", "A traffic matrix in place of a pattern: a CSV of source,destination,rate",
              matrixPath, optionally(filePath("FILE")));
  patternOptions.declare(options);
}

void LoadSettings::declareRun(OptionSet& options) {
  const OptionSet::Heading heading(options, Option::Section::Traffic);
  injection.declare(options);
  options.add(
      "packet-mix",
      "Packet lengths with their relative frequencies, as in 1:3,8:1, in place of --packet-flits",
      packetMix, measuring(Measure::Flits, packetLengths()));
  const OptionSet::Heading later(options, Option::Section::Measurement);
  options.add("warmup", "Time before the measurement, in cycles", warmup,
              cyclesIn<Cycle>(0, maxCycles));
  options.add("cycles", "Length of the measurement, in cycles", cycles,
              cyclesIn<Cycle>(1, maxCycles));
}

void LoadSettings::declareFaults(OptionSet& options) {
  options.add("fault-sets", "Runs to average at each point, each with its own faults and traffic",
              faultSets, integerIn<std::size_t>(1, 10'000));
  faults.declare(options);
}

void LoadSettings::declare(OptionSet& options) {
  declareTraffic(options);
  {
    const OptionSet::Heading heading(options, Option::Section::Traffic);
    options.add(
        "trace",
        "Packets to replay in place of a pattern: a CSV of cycle,source,destination[,flits]",
        tracePath, optionally(filePath("FILE")));
  }
  declareRun(options);
  declareFaults(options);
  failures.declare(options);
  fabric.declare(options);
  const OptionSet::Heading heading(options, Option::Section::Output);
  options.addSwitch("utilisation", "Write each channel's use as CSV and as a heat map",
                    countsChannels);
  options.addSwitch("packet-log", "Write a CSV with a row for each packet", logsPackets);
  options.addSwitch(
      "series", "Write load, losses and latency over time; a run with failures writes them anyway",
      asksForSeries);
  options.add(
      "series-step",
      "Length of each window of the time series, in cycles; by default, about a 50th of the run",
      seriesStep, optionally(cyclesIn<Cycle>(1, maxCycles)));
}

void LoadSettings::resolveTraffic(const Catalog& catalog,
                                  const std::vector<TopologyPointer>& topologies) {
  const std::vector<std::string> known = catalog.traffic.names();
  const std::string name = canonicalName(trafficName);
  if (matrixPath || (name == matrixTrafficName && std::ranges::count(known, name) == 0)) {
    static const TrafficEntry matrix{std::string(matrixTrafficName)};
    takeTrafficName(*this, matrix.name, matrixPath.has_value());
    pattern = &matrix;
  } else if (name.ends_with(".csv")) {
    throw InputError("traffic '{}' names a file; give a matrix of rates with --matrix",
                     trafficName);
  } else {
    pattern = &catalog.traffic.find(trafficName);
  }
  trafficName = pattern->name;
  for (const TopologyPointer& topology : topologies) {
    if (matrixPath) {
      matrices[topology.get()] = readMatrix(*matrixPath, *topology);
    } else {
      withErrorPlace(fmt::format("traffic '{}'", trafficName),
                     [&] { pattern->check(*topology, patternOptions.of(trafficName)); });
    }
  }
}

void LoadSettings::resolve(const Catalog& catalog, const std::vector<TopologyPointer>& topologies,
                           std::optional<double> fixedLoad) {
  units = realUnitsOf(catalog);
  failures.units = units.value_or(Units());
  const bool traced = tracePath || canonicalName(trafficName) == traceTrafficName;
  // A trace's packets have their own lengths, which are checked as it is read.
  FabricConfig checked = fabric;
  checked.packetFlits = traced ? 1 : packets().maxFlits();
  for (const TopologyPointer& topology : topologies) {
    checkHasPairs(*topology);
    checked.check(*topology);
    checkFitsMemory(topology->name(), idleBytes(*topology), "choose a smaller network");
    faults.named.checkIds(*topology);
  }
  if (traced) {
    resolveTrace(*this, topologies);
    return;
  }
  resolveTraffic(catalog, topologies);
  injection.kind = pattern->bursty ? InjectionKind::Bursty : injection.kind;
  injection.checkMix(fixedLoad.value_or(0), packets().meanFlits());
  for (const TopologyPointer& topology : topologies) {
    if (fixedLoad > greatestLoad(*topology)) {
      throw InputError(
          "at load {:g} the busiest sender of the matrix would need more than a packet a cycle; "
          "keep the loads to {:.3g}",
          *fixedLoad, std::floor(1000 * greatestLoad(*topology)) / 1000);
    }
    checkRunLength(*this, *topology, fixedLoad.value_or(greatestLoad(*topology)));
  }
}

double LoadSettings::greatestLoad(const Topology& topology) const {
  const double peak = matrixPath ? peakIntensity(matrices.at(&topology)) : 1;
  return std::min(1.0, injection.onShare() * packets().meanFlits() / peak);
}

void LoadSettings::warnOfIdleTraffic() const {
  const LoadSettings usual;
  patternOptions.warnOfIdle({trafficName}, "--traffic");
  warnIfIdle(injection.burstCycles != usual.injection.burstCycles ||
                 injection.burstShare != usual.injection.burstShare,
             injection.kind == InjectionKind::Bursty, "--burst-cycles and --burst-share have",
             "without --injection bursty");
  warnIfIdle(!packetMix.empty(), !replaysTrace(), "--packet-mix has", "with --trace");
  warnIfIdle(fabric.packetFlits != usual.fabric.packetFlits, packetMix.empty(),
             "--packet-flits has", "with --packet-mix");
  fabric.warnOfIdleSettings();

  int unit = 0;
  for (const PacketMix::Length& length : packets().lengths) {
    unit = std::gcd(unit, length.flits);
  }
  if (const int spare = fabric.bufferFlits % fabric.bufferStep(unit);
      spare > 0 && !replaysTrace()) {
    spdlog::warn(
        "{} moves whole packets, so {} of each buffer's {} flits can never be used; "
        "make buffer-flits a multiple of {}, or give --switching wormhole",
        fabric.switching->name, spare, fabric.bufferFlits, unit);
  }
}

void warnIfIdle(bool changed, bool used, std::string_view options, std::string_view when) {
  if (changed && !used) {
    spdlog::warn("{} no effect {}", options, when);
  }
}

double LoadSettings::idleBytes(const Topology& topology) const {
  return networkBytes(topology) + fabricBytes(topology, fabric) + sourcesBytes(topology) +
         tables.bytesInEachWorker();
}

double LoadSettings::packetsInRun(const Topology& topology, double load) const {
  return replaysTrace() ? static_cast<double>(traceOn(topology).size())
                        : topology.size().nodes * load / packets().meanFlits() *
                              static_cast<double>(warmup + cycles);
}

const Trace& LoadSettings::traceOn(const Topology& topology) const {
  static const Trace none;
  return replaysTrace() ? traces.at(&topology) : none;
}

LoadPlan LoadSettings::planFor(const Topology& topology) const {
  const Trace& trace = traceOn(topology);
  LoadPlan plan{
      .warmup = replaysTrace() ? trace.front().createdAt : warmup,
      .cycles = replaysTrace() ? trace.back().createdAt + 1 - trace.front().createdAt : cycles,
      .crossingTime = longestLoneLatency(*this, topology),
      .burstPeriod = injection.period(),
      .replaysTrace = replaysTrace(),
      .countsChannels = countsChannels,
      .logsPackets = logsPackets,
      .sampling = sampling};
  if (keepsSeries) {
    const Cycle span = replaysTrace() ? plan.cycles + plan.crossingTime : plan.measurementEnd();
    plan.seriesStep = seriesStep.value_or(roundStep(span));
    if (span > TimeSeries::maxWindows * plan.seriesStep) {
      throw InputError("series-step {} cuts {} cycles into more than {} windows; raise it",
                       plan.seriesStep, span, TimeSeries::maxWindows);
    }
  }
  return plan;
}

}  // namespace fabricsim
