#pragma once

#include "fabricsim/topologies/graph/graph.hpp"

namespace fabricsim {

// Networks on a chip. Their cores lie on one grid and are numbered row by row, each switch serves a
// square of them, and a link takes a cycle for each core's width that it spans. Both throw an
// InputError for sizes that give no such network, or past the limits.

/// Balfour and Dally's mesh of four cores to a switch. The ports that a mesh leaves free at its
/// edges are express links, to the switch that is half a side further along that edge.
class ConcentratedMesh : public Graph {
 public:
  explicit ConcentratedMesh(std::int64_t side);

  int side() const { return side_; }

 private:
  int side_;
};

/// A HyperX of equal sides. A switch serves `coreSide` by `coreSide` cores, and a row of the chip
/// has `rowSwitches` switches.
class FlattenedButterfly : public Graph {
 public:
  FlattenedButterfly(std::int64_t side, std::int64_t axes, std::int64_t coreSide,
                     std::int64_t rowSwitches);

  int side() const { return side_; }
  int axes() const { return axes_; }

 private:
  int side_;
  int axes_;
};

}  // namespace fabricsim
