#pragma once

#include <string>
#include <vector>

#include "fabricsim/topologies/network.hpp"

namespace fabricsim {

/// In points, with y upwards.
struct Position {
  double x = 0;
  double y = 0;
};

/// Where a network's parts stand in its drawing.
struct Layout {
  struct SwitchSpot {
    Position at;
    /// Switches of one group share a colour.
    int group = 0;
    std::string text;
  };
  struct Caption {
    Position at;
    std::string text;
  };

  IdVector<SwitchId, SwitchSpot> switches;
  /// Empty except on trees; elsewhere nodes would only add clutter.
  IdVector<NodeId, Position> nodes;
  /// By a link's port with the lower id: whether a straight line would run through other switches.
  std::vector<bool> curved;
  std::vector<Caption> captions;
  /// Whether links run from the top of one row to the bottom of the next.
  bool inRows = false;
  double switchWidth = 0;
};

/// Trees stand in rows, with group 1 mirrored above group 0. Grids stand as lattices, any other
/// network in rows if it has levels, and else on a circle.
Layout layOut(const Network& network);

}  // namespace fabricsim
