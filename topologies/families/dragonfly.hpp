#pragma once

#include "fabricsim/topologies/graph/graph.hpp"

namespace fabricsim {

/// a h + 1 groups of a fully connected switches, each with p nodes and h global links, so that one
/// link joins every two groups. Throws an InputError for a size below 1, or past the limits.
GraphPlan dragonflyPlan(std::int64_t p, std::int64_t a, std::int64_t h);

/// The network of dragonflyPlan, which knows its groups and so needs no tables of distances.
class Dragonfly : public Graph {
 public:
  Dragonfly(std::int64_t p, std::int64_t a, std::int64_t h);

  int groupOf(SwitchId id) const { return places_[id].group; }
  /// The switch of `group` that has the link to another group.
  SwitchId gateway(int group, int otherGroup) const {
    return SwitchId(group * groupSize_ + holders_[otherGroup - (otherGroup > group ? 1 : 0)]);
  }

  int hopsBetween(SwitchId from, SwitchId to) const override;
  double distanceTableBytes() const override { return 0; }

 private:
  struct Place {
    int group;
    /// Its global links lead to these groups, apart from its own.
    int firstLinked;
    int lastLinked;
  };

  int groupSize_;
  /// For each of a group's global ports, the member that has it.
  std::vector<int> holders_;
  IdVector<SwitchId, Place> places_;
};

}  // namespace fabricsim
