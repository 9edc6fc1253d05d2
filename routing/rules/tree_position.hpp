#pragma once

#include <optional>

#include "fabricsim/routing/router.hpp"
#include "fabricsim/routing/rules/vc_classes.hpp"
#include "fabricsim/topologies/families/tree.hpp"

namespace fabricsim {

/// Up or down, a switch of a tree has a fan of k ports, which are tried in a circle.
struct Fan {
  Port first;
  /// Where the circle starts, from 0 to k-1.
  int start;

  Port preferred() const { return first + start; }
};

/// A packet's position in a tree relative to its destination, and the ports that follow from it.
class TreePosition {
 public:
  TreePosition(const Tree& tree, const SwitchView& here, const RouteState& packet)
      : tree_(tree),
        here_(here),
        packet_(packet),
        place_(tree.place(here.id())),
        leaf_(tree.place(packet.target)) {}

  Tree::Place place() const { return place_; }
  Tree::Place leaf() const { return leaf_; }

  /// Whether the destination lies below.
  bool mustDescend() const {
    return tree_.isRoot(place_) ||
           (place_.group == leaf_.group && tree_.highDigits(place_.value, place_.level) ==
                                               tree_.highDigits(leaf_.value, place_.level));
  }
  /// Whether this is the top of the MiKANT group that the destination is not in.
  bool mustCross() const { return tree_.crosses(place_) && place_.group != leaf_.group; }

  Fan down() const {
    return {tree_.firstDownPort(place_, leaf_.group), tree_.digit(leaf_.value, place_.level - 1)};
  }
  Fan across() const { return {0, tree_.digit(leaf_.value, place_.level)}; }
  /// Starting by the destination's id spreads the packets evenly over the upper levels.
  Fan up() const {
    return {0, tree_.digit(static_cast<int>(packet_.destination.value), place_.level)};
  }

  /// The first of `tries` ports that is usable and that `allowed` accepts.
  template <typename Predicate>
  std::optional<Port> firstUsable(Fan fan, int tries, Predicate allowed) const {
    for (int offset = fan.start; offset < fan.start + tries; ++offset) {
      const Port port = fan.first + (offset < tree_.k() ? offset : offset - tree_.k());
      if (here_.usable(port, packet_) && allowed(port)) {
        return port;
      }
    }
    return std::nullopt;
  }
  std::optional<Port> firstUsable(Fan fan, int tries) const {
    return firstUsable(fan, tries, [](Port /*port*/) { return true; });
  }

  void addStep(std::optional<Port> exit, Steps& steps, int memo = 0) const {
    if (exit) {
      steps.push_back(
          {*exit, classOnTree(tree_, place_, here_.entry(), *exit, packet_.vcClass), memo});
    }
  }

 private:
  const Tree& tree_;
  const SwitchView& here_;
  const RouteState& packet_;
  Tree::Place place_;
  Tree::Place leaf_;
};

}  // namespace fabricsim
