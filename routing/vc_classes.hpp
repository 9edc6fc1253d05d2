#pragma once

#include "fabricsim/routing/router.hpp"
#include "fabricsim/topologies/grid.hpp"
#include "fabricsim/topologies/tree.hpp"

// Rules that give each hop a virtual-channel class, such that no set of paths without repeated
// switches can close a cycle of channel dependencies.

namespace fabricsim {

/// On any network: within a class, a path runs down the switch ids and then up them, so each
/// peak starts a new class.
inline int classByPeaks(const SwitchView& here, Port exit, int vcClass) {
  const SwitchId previous = here.neighbour(here.entry());
  const bool isPeak = previous.valid() && previous < here.id() && here.neighbour(exit) < here.id();
  return vcClass + (isPeak ? 1 : 0);
}

/// On a tree, a new class starts where a packet enters and leaves by up ports: where it turns
/// from descending to climbing, or crosses twice running.
inline int classOnTree(const Tree& tree, Tree::Place place, Port entry, Port exit, int vcClass) {
  return vcClass + (entry < tree.k() && exit < tree.k() && !tree.isRoot(place) ? 1 : 0);
}

/// The classes of paths in axis order: a ring needs a second one beyond its wrap-around link.
inline int axisOrderClasses(const Grid& grid) { return grid.hasRing() ? 2 : 1; }

/// On a grid, a packet uses the axis-order classes for as long as it keeps to that order. From
/// its first turn to a lower axis it goes on in further classes, by peaks.
inline int classOnGrid(const Grid& grid, const SwitchView& here, Port exit, int vcClass) {
  if (vcClass >= axisOrderClasses(grid)) {
    return classByPeaks(here, exit, vcClass);
  }
  const int axisIndex = grid.axisOf(exit);
  const int previousAxis = here.entry() == grid.nodePort() ? -1 : grid.axisOf(here.entry());
  if (axisIndex < previousAxis) {
    return axisOrderClasses(grid);
  }
  const Grid::Axis& axis = grid.axes()[axisIndex];
  const bool wraps = axis.isRing && (exit == axis.plus) == (here.neighbour(exit) < here.id());
  return wraps || (axisIndex == previousAxis && vcClass == 1) ? 1 : 0;
}

/// A bound on the classes of paths that only climb, cross and descend.
inline int directTreeClasses(const Tree& tree) { return tree.kind() == Tree::Kind::Mikant ? 2 : 1; }

/// A bound on the classes of shortest paths that take the axes in any order.
int anyOrderClasses(const Grid& grid);

/// The rule above that suits a topology, for routers that work on any.
class ClassRule {
 public:
  explicit ClassRule(const Topology& topology);

  int classOf(const SwitchView& here, Port exit, int vcClass) const;

 private:
  const Grid* grid_;
  const Tree* tree_;
};

}  // namespace fabricsim
