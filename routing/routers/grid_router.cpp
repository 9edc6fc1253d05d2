#include "fabricsim/routing/routers/grid_router.hpp"

#include "fabricsim/routing/rules/vc_classes.hpp"

namespace fabricsim {

GridRouter::GridRouter(const Grid& grid, const FaultSet& faults, int directionsTried,
                       WhenStuck whenStuck)
    : grid_(grid),
      coordinates_(grid.coordinates()),
      faults_(faults),
      directionsTried_(directionsTried),
      whenStuck_(whenStuck) {}

RouterTraits GridRouter::traits() const {
  const bool detours = whenStuck_ == WhenStuck::Detour;
  int classes = axisOrderClasses(grid_);
  if (faults_.any() && detours) {
    classes = RouterTraits::unboundedClasses;
  } else if (faults_.any() && directionsTried_ > 1) {
    classes = anyOrderClasses(grid_);
  }
  return {.classes = classes,
          .mayRevisit = detours && faults_.any(),
          .takesStandardPaths = !faults_.any()};
}

[[gnu::flatten]] void GridRouter::route(const SwitchView& here, RouteState& packet,
                                        Steps& steps) const {
  if (faults_.any()) {
    routeAmongFaults(here, packet, steps);
    return;
  }
  const std::uint32_t position = coordinates_[here.id()];
  const std::uint32_t goal = coordinates_[packet.target];
  const PackedCoordinates::Field& field = coordinates_.firstField(position ^ goal);
  const Port port = field.axis.portTowards(field.of(position), field.of(goal));
  // Axis order holds, so the dateline is all that is left of the rule for classes.
  steps.push_back(
      {port, classByDateline(field.axis, field.of(position), here.entry(), port, packet.vcClass)});
}

[[gnu::flatten, gnu::noinline]] void GridRouter::routeAmongFaults(const SwitchView& here,
                                                                  const RouteState& packet,
                                                                  Steps& steps) const {
  const std::uint32_t position = coordinates_[here.id()];
  const std::uint32_t goal = coordinates_[packet.target];
  std::uint32_t differences = position ^ goal;
  for (int tried = 0; tried < directionsTried_ && differences != 0; ++tried) {
    const PackedCoordinates::Field& field = coordinates_.firstField(differences);
    const Port port = field.axis.portTowards(field.of(position), field.of(goal));
    if (here.usable(port, packet)) {
      steps.push_back({port, classOnGrid(grid_, here, port, packet.vcClass)});
      return;
    }
    differences &= ~field.mask;
  }
  for (Port port = 0; whenStuck_ == WhenStuck::Detour && port < grid_.nodePort(); ++port) {
    if (here.usable(port, packet)) {
      steps.push_back({port, classOnGrid(grid_, here, port, packet.vcClass)});
      return;
    }
  }
}

}  // namespace fabricsim
