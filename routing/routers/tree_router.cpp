#include "fabricsim/routing/routers/tree_router.hpp"

#include <algorithm>

#include "fabricsim/routing/rules/tree_position.hpp"

namespace fabricsim {

TreeRouter::TreeRouter(const Tree& tree, const FaultSet& faults, int upPortsTried)
    : tree_(tree), faults_(faults), upPortsTried_(std::min(upPortsTried, tree.k())) {}

RouterTraits TreeRouter::traits() const {
  return {.classes = directTreeClasses(tree_),
          .mayRevisit = false,
          .takesStandardPaths = !faults_.any()};
}

[[gnu::flatten]] void TreeRouter::route(const SwitchView& here, RouteState& packet,
                                        Steps& steps) const {
  const TreePosition position(tree_, here, packet);
  if (position.mustDescend()) {
    position.addStep(position.firstUsable(position.down(), 1), steps);
  } else if (position.mustCross()) {
    position.addStep(position.firstUsable(position.across(), 1), steps);
  } else {
    position.addStep(position.firstUsable(position.up(), upPortsTried_), steps);
  }
}

}  // namespace fabricsim
