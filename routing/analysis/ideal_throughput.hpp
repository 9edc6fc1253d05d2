#pragma once

#include <optional>

#include "fabricsim/faults/reachability.hpp"
#include "fabricsim/routing/analysis/concurrent_flow.hpp"
#include "fabricsim/routing/rail_choice.hpp"

namespace fabricsim {

/// Who sends how much to whom at load 1. What no path can deliver takes only its sender's link.
class Demands {
 public:
  explicit Demands(const FaultSet& faults);

  void add(NodeId source, NodeId destination, double flitsPerCycle);

  /// Node links count, at `nodeLinkWidth` or else their own rates. Nothing if there is no demand.
  /// With joined hosts the lower end is that of the usual choice of rails, and only the nodes'
  /// links limit the upper end.
  std::optional<IdealThroughput> ideal(std::optional<int> nodeLinkWidth) const;

  /// The share of what was added that a path can carry.
  double connectedShare() const { return added_ > 0 ? connected_ / added_ : 0; }

 private:
  /// The load that fills the links of some node, or the one link of some rail, and those channels.
  std::pair<double, std::vector<PortId>> limitOfNodeLinks(std::optional<int> nodeLinkWidth,
                                                          bool poolsRails) const;

  const FaultSet& faults_;
  Reachability reachability_;
  RailChoice rails_;
  SwitchDemands betweenSwitches_;
  /// By channel.
  IdVector<PortId, double> onNodeLinks_;
  double added_ = 0;
  double connected_ = 0;
};

/// The memory that finding the ideal takes.
double idealBytes(const Topology& topology);

/// Why the ideal of this network is not computed; empty if it is.
std::string whyTooLargeForIdeal(const Topology& topology);

}  // namespace fabricsim
