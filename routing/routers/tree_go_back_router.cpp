#include "fabricsim/routing/routers/tree_go_back_router.hpp"

#include <algorithm>

#include "fabricsim/routing/rules/tree_position.hpp"

namespace fabricsim {

RouterTraits TreeGoBackRouter::traits() const {
  return {.classes = faults_.any() ? RouterTraits::unboundedClasses : directTreeClasses(tree_),
          .takesStandardPaths = !faults_.any()};
}

[[gnu::flatten]] void TreeGoBackRouter::route(const SwitchView& here, RouteState& packet,
                                              Steps& steps) const {
  const TreePosition position(tree_, here, packet);
  if (packet.memo > 0) {
    descend(position, packet.memo, steps);
    return;
  }

  const bool crossing = position.mustCross();
  if (!crossing && !position.mustDescend()) {
    const auto unblocked = [&](Port port) { return !leadsToBlocked(position, port, packet); };
    position.addStep(position.firstUsable(position.up(), tree_.k(), unblocked), steps);
    return;
  }

  const Fan fan = crossing ? position.across() : position.down();
  const SwitchId forced = here.neighbour(fan.preferred());
  if (!here.neighbourDead(fan.preferred()) && !packet.visited.contains(forced)) {
    // The forced hop itself, or a step aside if only its link is dead.
    position.addStep(position.firstUsable(fan, tree_.k()), steps);
    return;
  }

  const int forcedLevel = tree_.place(forced).level;
  if (forcedLevel > 0) {
    packet.notes.push_back(forced.value);
    descend(position, position.place().level - (forcedLevel - 1), steps);
  }
}

void TreeGoBackRouter::descend(const TreePosition& position, int levels, Steps& steps) const {
  position.addStep(position.firstUsable(position.down(), tree_.k()), steps, levels - 1);
}

/// Whether the packet, having climbed by this port, would have to come down by a blocked switch.
bool TreeGoBackRouter::leadsToBlocked(const TreePosition& position, Port upPort,
                                      const RouteState& packet) const {
  if (packet.notes.empty()) {
    return false;
  }
  const Tree::Place above = tree_.above(position.place(), upPort);
  const Tree::Place leaf = position.leaf();
  const int lowDigits = tree_.power(above.level);
  const int value = leaf.value - leaf.value % lowDigits + above.value % lowDigits;
  const SwitchId onWayDown = tree_.switchAt({leaf.group, above.level, value});
  return std::ranges::find(packet.notes, onWayDown.value) != packet.notes.end();
}

}  // namespace fabricsim
