#include "fabricsim/routing/routers/grid_router.hpp"

#include "fabricsim/routing/vc_classes.hpp"

namespace fabricsim {
namespace {

Port portTowards(const Grid::Axis& axis, int position, int goal) {
  if (!axis.isRing) {
    return goal > position ? axis.plus : axis.minus;
  }
  const int ahead = goal > position ? goal - position : goal - position + axis.side;
  // At exactly half a ring, parity shares the traffic between the two ways round.
  const bool forward = 2 * ahead == axis.side ? position % 2 == 0 : 2 * ahead < axis.side;
  return forward ? axis.plus : axis.minus;
}

}  // namespace

GridRouter::GridRouter(const Grid& grid, const FaultSet& faults, int directionsTried,
                       WhenStuck whenStuck)
    : grid_(grid), faults_(faults), directionsTried_(directionsTried), whenStuck_(whenStuck) {}

RouterTraits GridRouter::traits() const {
  const bool detours = whenStuck_ == WhenStuck::Detour;
  int classes = axisOrderClasses(grid_);
  if (faults_.any() && detours) {
    classes = RouterTraits::unboundedClasses;
  } else if (faults_.any() && directionsTried_ > 1) {
    classes = anyOrderClasses(grid_);
  }
  return {.classes = classes, .mayRevisit = detours, .takesStandardPaths = !faults_.any()};
}

std::optional<Port> GridRouter::productivePort(const SwitchView& here,
                                               const RouteState& packet) const {
  std::uint32_t hereRest = here.id().value;
  std::uint32_t goalRest = packet.target.value;
  int triesLeft = directionsTried_;
  for (const Grid::Axis& axis : grid_.axes()) {
    const auto position = static_cast<int>(hereRest % axis.side);
    const auto goal = static_cast<int>(goalRest % axis.side);
    hereRest /= axis.side;
    goalRest /= axis.side;
    if (position == goal) {
      continue;
    }
    if (const Port port = portTowards(axis, position, goal); here.usable(port, packet)) {
      return port;
    }
    if (--triesLeft == 0) {
      break;
    }
  }
  return std::nullopt;
}

void GridRouter::route(const SwitchView& here, RouteState& packet, Steps& steps) const {
  std::optional<Port> exit = productivePort(here, packet);
  if (whenStuck_ == WhenStuck::Detour) {
    for (Port port = 0; !exit && port < grid_.nodePort(); ++port) {
      if (here.usable(port, packet)) {
        exit = port;
      }
    }
  }
  if (exit) {
    steps.push_back({*exit, classOnGrid(grid_, here, *exit, packet.vcClass)});
  }
}

}  // namespace fabricsim
