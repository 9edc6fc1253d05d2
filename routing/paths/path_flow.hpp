#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "fabricsim/faults/fault_set.hpp"
#include "fabricsim/topologies/structure/path_set.hpp"

namespace fabricsim {

/// A least-cost flow between two switches, in which every other switch carries at most one path.
///
/// It takes successive shortest augmenting paths, guided by distances in the healthy network.
/// Unlike Boost.Graph's flows, which visit the whole network for each path, it costs only as much
/// as the region that it explores. A router needs that, as it asks for every pair.
class PathFlow {
 public:
  explicit PathFlow(const FaultSet& faults);

  /// Makes `paths`, which must be disjoint and alive, a largest such set, or one of `enough`.
  /// Where it starts from none, their total length is the least possible. `to` must have nodes.
  void complete(SwitchId from, SwitchId to, std::size_t enough, PathSet& paths);

 private:
  /// A switch is split in two, and the arc from its entrance to its exit bounds its flow.
  struct Half {
    SwitchId at;
    bool isExit = false;
  };
  struct Label {
    /// The search that wrote `cost`, `parent` and `link`; older ones count as unseen.
    std::uint64_t search = 0;
    /// An estimate of the hops left, which keeps the costs of all arcs from being negative.
    int potential = 0;
    int cost = 0;
    Half parent;
    /// From the parent, if the arc follows a link forwards.
    PortId link;
  };
  struct Visit {
    /// Likewise for the flow that wrote the rest.
    std::uint64_t flow = 0;
    /// The link by which a path comes in; none if the switch is free.
    PortId entry;
    std::array<Label, 2> halves;
  };

  Visit& visit(SwitchId id);
  Label& label(Half half) { return visit(half.at).halves[half.isExit ? 1 : 0]; }
  void enter(SwitchId id, PortId link);
  bool carries(SwitchId from, SwitchId to);

  bool search();
  void expand(Half half);
  void listExits(SwitchId id);
  void reach(Half half, Half parent, PortId link, int hops);
  void augment();
  void collect(PathSet& paths);

  const FaultSet& faults_;
  const Network& network_;
  bool keepsPortOrder_;
  SwitchId from_;
  SwitchId to_;
  std::uint64_t flow_ = 0;
  std::uint64_t search_ = 0;
  IdVector<SwitchId, Visit> visits_;
  /// The last link of each path.
  std::vector<PortId> arrivals_;
  /// By cost. Stacks make the search run straight on through ties.
  std::vector<std::vector<Half>> open_;
  std::vector<Half> settled_;
  std::vector<PortId> exits_;
  std::vector<Port> backwards_;
};

}  // namespace fabricsim
