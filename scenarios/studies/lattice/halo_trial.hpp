#pragma once

#include "fabricsim/reports/tables/table.hpp"
#include "fabricsim/scenarios/options/common_options.hpp"
#include "fabricsim/sim/programs/lattice/halo_run.hpp"
#include "fabricsim/sim/programs/lattice/neighbours.hpp"

namespace fabricsim {

/// One run of the halo study, on one fault set.
struct HaloTrial {
  struct Totals {
    bool isCutOff = false;
    RunStatus status = RunStatus::Done;
    bool correct = false;
    Cycle cycles = 0;
    Cycle exchangeCycles = 0;
    Cycle computeCycles = 0;
    std::uint64_t messages = 0;
    NeighbourHops hops;
    /// Among those between switches; none if they carried nothing.
    PortId busiestChannel;
    double busiestUtilisation = 0;
  };

  bool done() const { return problem.empty(); }

  Totals totals;
  std::string problem;
};

HaloTrial haloTrialOf(const HaloResult& result, NeighbourHops hops, const Network& network);

/// The columns of what was measured. Means are over the fault sets that were done, and the columns
/// about several sets get the rank `ifSeveral`.
Row haloFields(const std::vector<HaloTrial>& trials, const Network& network,
               std::optional<double> cycleSeconds, Field::Rank ifSeveral);

}  // namespace fabricsim
