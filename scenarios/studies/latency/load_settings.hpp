#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "fabricsim/scenarios/options/common_options.hpp"
#include "fabricsim/scenarios/options/table_plan.hpp"
#include "fabricsim/scenarios/studies/latency/failure_options.hpp"
#include "fabricsim/sim/traffic/matrix_traffic.hpp"

namespace fabricsim {

/// The options that all runs of a study under load share.
struct LoadSettings {
  /// Comes first, for the patterns' own options.
  void useCatalog(const Catalog& catalog) { patternOptions = OptionsOfEntries(catalog.traffic); }
  void declare(OptionSet& options);

  /// Parts of `declare`: who sends to whom, when and for how long, and under which faults.
  void declareTraffic(OptionSet& options);
  void declareRun(OptionSet& options);
  void declareFaults(OptionSet& options);

  /// Looks up the pattern or reads the matrix. Throws an InputError unless it fits every network.
  void resolveTraffic(const Catalog& catalog, const std::vector<TopologyPointer>& topologies);

  /// The same for a simulation, which may also replay a trace. Throws an InputError unless
  /// everything fits every network, at loads up to `fixedLoad`, or else up to the most that nodes
  /// can create.
  void resolve(const Catalog& catalog, const std::vector<TopologyPointer>& topologies,
               std::optional<double> fixedLoad);

  /// Of options that the chosen traffic or switches do not read.
  void warnOfIdleTraffic() const;

  /// The most that nodes can be offered.
  double greatestLoad(const Topology& topology) const;

  /// Without the bottleneck's use, which depends on the routes.
  LoadPlan planFor(const Topology& topology) const;
  /// The memory of a run without its packets.
  double idleBytes(const Topology& topology) const;
  /// Up to the end of the measurement.
  double packetsInRun(const Topology& topology, double load) const;

  /// Empty for a pattern.
  const Trace& traceOn(const Topology& topology) const;
  bool replaysTrace() const { return pattern == nullptr; }
  PacketMix packets() const {
    return {packetMix.empty() ? std::vector<PacketMix::Length>{{fabric.packetFlits}} : packetMix};
  }

  std::string trafficName = "uniform";
  std::optional<std::string> tracePath;
  OptionsOfEntries patternOptions;
  InjectionSettings injection;
  Cycle warmup = 2000;
  Cycle cycles = 10'000;
  std::size_t faultSets = 1;
  FaultOptions faults;
  FailureOptions failures;
  FabricConfig fabric;
  bool countsChannels = false;
  bool logsPackets = false;
  bool asksForSeries = false;
  std::optional<Cycle> seriesStep;

  /// Asked for or not.
  bool keepsSeries = false;
  /// Set by resolve: a pattern, or else the trace in the ids of each network.
  const TrafficEntry* pattern = nullptr;
  std::map<const Topology*, Trace> traces;
  TablePlan tables;

  std::optional<std::string> matrixPath;
  /// In the ids of each network.
  std::map<const Topology*, TrafficMatrix> matrices;
  std::vector<PacketMix::Length> packetMix;
  /// If set, it takes the place of our own rules for when a run ends.
  std::optional<Sampling> sampling;
  /// About half a second of walking. Bounds that would take longer are sampled.
  double hopsForBounds = 1e7;
  /// Set by resolve, if they are real.
  std::optional<Units> units;
};

void warnIfIdle(bool changed, bool used, std::string_view options, std::string_view when);

}  // namespace fabricsim
