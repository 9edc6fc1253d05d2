#pragma once

#include <iterator>

#include "fabricsim/base/error.hpp"
#include "fabricsim/sim/programs/lattice/placement.hpp"
#include "fabricsim/sim/programs/region.hpp"

namespace fabricsim {

/// One node's part of a lattice. It is valid while the node's program runs.
class Geometry {
 public:
  Geometry(const Placement& placement, int node) : placement_(&placement), node_(node) {}

  int dimension() const { return layout().dimension(); }
  const Shape& lattice() const { return layout().lattice; }
  /// The nodes along each lattice axis.
  const Shape& grid() const { return layout().grid; }
  const Shape& physicalSize() const { return placement_->plan().physical.sides; }
  /// The physical axis of each lattice axis; the first, where several are folded into it.
  Shape ordering() const { return placement_->plan().ordering(); }
  const std::vector<std::vector<int>>& physicalAxes() const {
    return placement_->plan().physicalAxes;
  }

  /// This node's place in the grid, with axis 0 fastest.
  int nodeId() const { return placement_->placeOf(node_); }
  Shape coordinates() const { return coordinatesOf(nodeId(), grid()); }
  const Shape& subgrid() const { return layout().subgrid; }
  std::int64_t volume() const { return layout().volume; }
  Face face(int axis) const { return layout().face(axis); }

  /// The sites of `field` that look along an axis in direction +1 or -1. The field has the same
  /// number of values for each site of the subgrid.
  template <typename Field>
  ConstRegion faceOf(const Field& field, int axis, int direction) const {
    const Face sites = face(axis);
    const std::int64_t perSite = std::ssize(field) / volume();
    if (perSite * volume() != std::ssize(field)) {
      throw InputError("a field of {} values does not fit a subgrid of {} sites", std::size(field),
                       volume());
    }
    return ConstRegion(std::data(field) + sites.offset(checked(direction)) * perSite,
                       sites.blockSize * perSite, sites.stride * perSite, sites.numBlocks);
  }

  /// The rank of the neighbour along an axis in direction +1 or -1.
  int neighbour(int axis, int direction) const {
    face(axis);
    return placement_->neighbourOf(node_, axis, checked(direction));
  }

 private:
  const Layout& layout() const { return placement_->plan().layout; }
  static int checked(int direction) {
    if (direction != 1 && direction != -1) {
      throw InputError("the direction {} is neither +1 nor -1", direction);
    }
    return direction;
  }

  const Placement* placement_;
  int node_;
};

}  // namespace fabricsim
