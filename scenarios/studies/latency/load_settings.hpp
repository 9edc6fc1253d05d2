#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "fabricsim/scenarios/options/common_options.hpp"
#include "fabricsim/scenarios/options/table_plan.hpp"
#include "fabricsim/scenarios/studies/latency/failure_options.hpp"

namespace fabricsim {

/// The options of the latency study that every one of its runs shares.
struct LoadSettings {
  void declare(OptionSet& options);

  /// Looks up the pattern or reads the trace. Throws an InputError unless everything fits every
  /// network, at loads up to `fixedLoad`, or else up to the most that nodes can create.
  void resolve(const Catalog& catalog, const std::vector<TopologyPointer>& topologies,
               std::optional<double> fixedLoad);

  /// Without the bottleneck's use, which depends on the routes.
  LoadPlan planFor(const Topology& topology) const;
  /// The memory of a run without its packets.
  double idleBytes(const Topology& topology) const;
  /// Up to the end of the measurement.
  double packetsInRun(const Topology& topology, double load) const;

  /// Empty for a pattern.
  const Trace& traceOn(const Topology& topology) const;
  bool replaysTrace() const { return pattern == nullptr; }

  std::string trafficName = "uniform";
  std::optional<std::string> tracePath;
  TrafficSettings traffic;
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
};

}  // namespace fabricsim
