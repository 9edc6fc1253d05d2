#include "fabricsim/topologies/drawing/network_layout.hpp"
#include "fabricsim/topologies/families/grid.hpp"

namespace fabricsim {
namespace {

/// Two axes make a plane and a third runs obliquely inside its cells. Each further axis repeats
/// the whole picture so far, to the right and upwards in turn.
std::vector<Position> axisSteps(const Grid& grid) {
  const Position oblique{42, 32};
  const int depth = grid.axes().size() > 2 ? grid.axes()[2].side - 1 : 0;
  std::vector<Position> steps{{NetworkLayout::switchSpacing + depth * oblique.x, 0},
                              {0, NetworkLayout::switchSpacing + depth * oblique.y},
                              oblique};
  Position extent;
  for (std::size_t axis = 0; axis < grid.axes().size(); ++axis) {
    if (axis == steps.size()) {
      steps.push_back(axis % 2 == 1 ? Position{extent.x + 1.3 * NetworkLayout::switchSpacing, 0}
                                    : Position{0, extent.y + 1.3 * NetworkLayout::switchSpacing});
    }
    extent.x += steps[axis].x * (grid.axes()[axis].side - 1);
    extent.y += steps[axis].y * (grid.axes()[axis].side - 1);
  }
  return steps;
}

}  // namespace

void Grid::arrange(const Network& network, NetworkLayout& layout) const {
  const std::vector<Position> steps = axisSteps(*this);
  for (const SwitchId id : network.switches()) {
    for (std::size_t axis = 0; axis < axes().size(); ++axis) {
      layout.switches[id].at.x += steps[axis].x * axes()[axis].coordinate(id);
      layout.switches[id].at.y += steps[axis].y * axes()[axis].coordinate(id);
    }
  }
  for (const PortId link : network.switchLinks()) {
    const SwitchId from = network.owner(link);
    const SwitchId to = network.neighbour(link);
    int distance = 0;
    for (std::size_t axis = 0; axis < axes().size(); ++axis) {
      // The repeats of the picture lie far apart.
      distance += std::abs(axes()[axis].coordinate(from) - axes()[axis].coordinate(to)) *
                  (axis > 2 ? 2 : 1);
    }
    layout.curved[link.value] = distance > 1;
  }
}

}  // namespace fabricsim
