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
  };
  struct Caption {
    Position at;
    std::string text;
  };

  IdVector<SwitchId, SwitchSpot> switches;
  /// Empty where each switch has one node of the same id, which would only add clutter.
  IdVector<NodeId, Position> nodes;
  /// By a link's port with the lower id: whether a straight line would run through other switches.
  std::vector<bool> curved;
  std::vector<Caption> captions;
  /// Whether links run from the top of one row to the bottom of the next.
  bool inRows = false;
};

/// Trees stand in rows, with group 1 mirrored above group 0. Grids stand as lattices, and any
/// other network on a circle.
Layout layOut(const Network& network);

}  // namespace fabricsim
