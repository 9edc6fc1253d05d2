#pragma once

#include <span>

#include "fabricsim/faults/fault_set.hpp"

namespace fabricsim {

/// The ports by which packets for one switch may leave the others. Each leads one hop nearer to it.
struct Ways {
  /// Indexes into `ports`.
  struct Range {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
  };

  std::span<const PortId> from(SwitchId id) const {
    return {ports.begin() + ranges[id].first, ports.begin() + ranges[id].end};
  }

  /// The switches that can reach the target, each after all that its ports lead to.
  std::vector<SwitchId> order;
  IdVector<SwitchId, int> hops;
  IdVector<SwitchId, Range> ranges;
  std::vector<PortId> ports;
};

/// Fills in all the ports that lie on a shortest surviving path.
void findShortestWays(const FaultSet& faults, SwitchId target, Ways& ways);

/// The nodes of each live switch.
IdVector<SwitchId, std::vector<NodeId>> liveNodesBySwitch(const FaultSet& faults);

/// The live switches that have nodes.
std::vector<SwitchId> liveEndSwitches(const FaultSet& faults);

/// Why a router cannot keep the ways to all nodes of this network; empty if it can.
std::string whyTooLargeForTables(const Topology& topology);

}  // namespace fabricsim
