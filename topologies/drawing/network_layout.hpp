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
struct NetworkLayout {
  static constexpr double nodeSpacing = 17;
  static constexpr double switchSpacing = 48;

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
  /// Where the switches are numbered group by group, those in one group.
  std::size_t groupSize = 1;
};

/// Places the switches on a circle, with a gap and a new colour after each group of them.
void layOutGroups(const Network& network, NetworkLayout& layout, std::size_t groupSize);

/// Labels the switches, and has the topology arrange them.
NetworkLayout layOut(const Network& network);

}  // namespace fabricsim
