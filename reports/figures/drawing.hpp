#pragma once

#include <string>
#include <vector>

#include "fabricsim/faults/fault_set.hpp"

namespace fabricsim {

/// A picture of a network, as text.
struct Drawing {
  /// For `neato -n2`: every position is fixed.
  std::string dot;
  /// One row for each link.
  std::string csv;
};

/// The share of the time for which each channel is in use.
struct Heat {
  std::string title;
  IdVector<PortId, double> shares;
};

/// Paths that start at one switch and are bound for another.
struct Highlight {
  std::string title;
  SwitchId from;
  SwitchId to;
  /// The channels of each.
  std::vector<std::vector<PortId>> paths;
};

bool isDrawable(const Topology& topology);
/// Throws an InputError if the network is too large to draw.
void checkDrawable(const Topology& topology);

/// With heat, each half of a link takes the colour of the channel that starts there. Where
/// nodes are not drawn, a switch takes that of the channel to its node.
Drawing drawNetwork(const FaultSet& faults, const Heat* heat = nullptr);

enum class DrawingView { Graph, Matrix };

/// drawNetwork takes the matrix where the graph would be a tangle.
Drawing drawNetworkAs(DrawingView view, const FaultSet& faults, const Heat* heat = nullptr);

/// The paths are bold lines over a faint network. Where there are several, each link of a path
/// carries its number, so that they stay apart in greyscale.
Drawing drawPaths(const FaultSet& faults, const Highlight& highlight);

}  // namespace fabricsim
