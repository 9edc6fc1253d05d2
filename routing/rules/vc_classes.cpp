#include "fabricsim/routing/rules/vc_classes.hpp"

namespace fabricsim {

int anyOrderClasses(const Grid& grid) {
  if (grid.axes().size() < 2) {
    return axisOrderClasses(grid);
  }
  // The second hop is the first that can break the order, and every later peak takes two more.
  return axisOrderClasses(grid) + 1 + (grid.diameterHops() - 1) / 2;
}

ClassRule::ClassRule(const Topology& topology, int gridPasses)
    : grid_(topology.as<Grid>()), tree_(topology.as<Tree>()), gridPasses_(gridPasses) {}

int ClassRule::classOf(const SwitchView& here, Port exit, int vcClass) const {
  if (grid_ != nullptr) {
    return classOnGrid(*grid_, here, exit, vcClass, gridPasses_);
  }
  if (tree_ != nullptr) {
    return classOnTree(*tree_, tree_->place(here.id()), here.entry(), exit, vcClass);
  }
  return classByPeaks(here, exit, vcClass);
}

int ClassRule::classesOfDisjointPaths() const {
  if (grid_ != nullptr && grid_->isSymmetric()) {
    return axisOrderClasses(*grid_) * (grid_->axes().size() > 1 ? gridPasses_ : 1);
  }
  if (tree_ != nullptr) {
    // Two leaves have k disjoint shortest paths, unless they are linked: then some cross thrice.
    const bool leavesAreLinked = tree_->kind() == Tree::Kind::Mikant && tree_->n() == 2;
    return directTreeClasses(*tree_) + (leavesAreLinked ? 1 : 0);
  }
  return RouterTraits::unboundedClasses;
}

}  // namespace fabricsim
