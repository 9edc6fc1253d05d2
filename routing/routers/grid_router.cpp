#include "fabricsim/routing/routers/grid_router.hpp"

#include "fabricsim/routing/vc_classes.hpp"

namespace fabricsim {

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
    if (const Port port = axis.portTowards(position, goal); here.usable(port, packet)) {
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
