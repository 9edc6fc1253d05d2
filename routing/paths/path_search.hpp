#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "fabricsim/faults/fault_set.hpp"

namespace fabricsim {

/// Finds shortest surviving paths by A*, guided by distances in the healthy network.
///
/// Unlike Boost.Graph's, a search costs only as much as the region that it explores, which is
/// little more than the path when faults are few.
class PathSearch {
 public:
  explicit PathSearch(const FaultSet& faults);

  /// Appends the ports to take at each switch, and tells whether there is a path. `to` must have
  /// nodes. Different values of `spread` favour different paths among equally short ones.
  bool find(SwitchId from, SwitchId to, std::uint32_t spread, std::vector<std::uint32_t>& ports);

 private:
  struct Visit {
    /// The search that wrote this entry; older entries count as unseen.
    std::uint64_t search = 0;
    int hops = 0;
    int hopsLeft = 0;
    PortId reachedBy;
  };

  void reach(SwitchId id, PortId by, int hops, SwitchId goal);
  void expand(SwitchId id, SwitchId goal, std::uint32_t spread);
  void appendPath(SwitchId goal, std::vector<std::uint32_t>& ports) const;

  const FaultSet& faults_;
  const Network& network_;
  IdVector<SwitchId, Visit> visits_;
  /// A hop raises the estimate of the whole path by 0, 1 or 2, so three stacks replace a heap.
  std::array<std::vector<SwitchId>, 3> open_;
  std::uint64_t search_ = 0;
};

}  // namespace fabricsim
