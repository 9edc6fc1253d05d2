#pragma once

#include "fabricsim/sim/programs/jobs/interconnect.hpp"
#include "fabricsim/sim/programs/lattice/lattice_node.hpp"

namespace fabricsim {

struct HaloTask {
  LatticeRequest wish;
  std::int64_t siteBytes = 48;
  int iterations = 1;
  /// To compute one site.
  double siteCycles = 0;
  /// Whether the sites that need no neighbour's data are computed while the faces travel.
  bool overlaps = false;
};

struct HaloResult {
  RunResult run;
  /// Whether every site received, and every global sum, was right.
  bool correct;
  /// Until the last face of the first iteration had arrived.
  Cycle exchangeCycles;
  /// What each node spent computing, in all iterations.
  Cycle computeCycles;
};

/// In each iteration every node exchanges its faces along the split axes, computes, and joins a
/// global sum. It starts SimGrid.
/// The rank that the lattice takes for node i runs on `nodes[i]`.
HaloResult runHalo(Interconnect& interconnect, const JobNodes& nodes, const HaloTask& task);

}  // namespace fabricsim
