#include "fabricsim/routing/vc_classes.hpp"

namespace fabricsim {

int anyOrderClasses(const Grid& grid) {
  if (grid.axes().size() < 2) {
    return axisOrderClasses(grid);
  }
  // The second hop is the first that can break the order, and every later peak takes two more.
  return axisOrderClasses(grid) + 1 + (grid.diameterHops() - 1) / 2;
}

ClassRule::ClassRule(const Topology& topology, int gridPasses)
    : grid_(dynamic_cast<const Grid*>(&topology)),
      tree_(dynamic_cast<const Tree*>(&topology)),
      gridPasses_(gridPasses) {}

int ClassRule::classOf(const SwitchView& here, Port exit, int vcClass) const {
  if (grid_ != nullptr) {
    return classOnGrid(*grid_, here, exit, vcClass, gridPasses_);
  }
  if (tree_ != nullptr) {
    return classOnTree(*tree_, tree_->place(here.id()), here.entry(), exit, vcClass);
  }
  return classByPeaks(here, exit, vcClass);
}

}  // namespace fabricsim
