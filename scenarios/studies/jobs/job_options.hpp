#pragma once

#include <deque>

#include "fabricsim/scenarios/options/program_options.hpp"
#include "fabricsim/scenarios/options/router_choice.hpp"
#include "fabricsim/scenarios/options/table_plan.hpp"
#include "fabricsim/scenarios/studies/latency/failure_options.hpp"
#include "fabricsim/sim/programs/jobs/interconnect.hpp"

// What all studies of jobs share: collective, halo, replay and mpi.

namespace fabricsim {

/// One network, with what the options amount to on it.
struct JobSite {
  JobSite(const RoutedNetwork& network, const FaultOptions& faults)
      : testbed(network.topology, faults), routed(network) {}

  const Topology& topology() const { return *routed.topology; }

  Testbed testbed;
  RoutedNetwork routed;
  std::vector<double> faultRates;
  std::vector<FaultEvent> events;
  /// Those of a placement file.
  JobNodes listedNodes;
  /// The network without its --slow-links, if it has any.
  std::optional<Network> atFullSpeed;
};

/// The settings of a row of results, or of a row for each job.
struct JobPoint {
  /// A job of this size has an equal share of all the nodes that there are to place on.
  static constexpr int shareOfAll = 0;

  const JobSite* site;
  const RouterEntry* router;
  double faultRate;
  std::vector<int> jobRanks;
};

struct JobOptions {
  /// Comes after the networks and the study's own options.
  void declare(OptionSet& options);
  void declareCopies(OptionSet& options);
  void declareMessageLog(OptionSet& options);

  /// Makes the sites. Throws an InputError for whatever does not fit a network.
  void prepare(const Catalog& catalog);
  /// Each site with each of its fault rates and routers. Throws an InputError if the jobs do not
  /// fit.
  std::vector<JobPoint> pointsFor(const std::vector<int>& jobRanks) const;
  /// 1 unless something is drawn at random.
  std::size_t setsAt(const JobPoint& point) const;

  bool placesAtRandom() const { return placement == "random"; }
  /// Whether a job may take longer than it would alone on the healthy network.
  bool disturbsJobs() const;

  NetworkOptions networks;
  RouterChoice routers{{std::string(defaultProgramRouter)}};
  std::vector<double> faultRates{0};
  std::size_t faultSets = 1;
  FaultOptions faults;
  FailureOptions failures;
  std::string placement = "linear";
  int copies = 1;
  double backgroundLoad = 0;
  std::string backgroundTraffic = "uniform";
  bool runsBaseline = true;
  bool logsMessages = false;
  MachineConfig machine;

  std::deque<JobSite> sites;
  std::optional<Units> units;
  const TrafficEntry* backgroundPattern = nullptr;
  TablePlan tables;
};

}  // namespace fabricsim
