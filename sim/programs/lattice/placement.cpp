#include "fabricsim/sim/programs/lattice/placement.hpp"

#include "fabricsim/topologies/families/grid_algebra.hpp"

namespace fabricsim {
namespace {

/// For each position along a lattice axis, the coordinates on its physical axes.
std::vector<Shape> courseOf(const std::vector<int>& axes, const Shape& allSides, bool isMesh) {
  Shape sides;
  for (const int axis : axes) {
    sides.push_back(allSides[axis]);
  }
  std::vector<Shape> course;
  if (axes.size() == 1) {
    for (std::int64_t position = 0; position < sides.front(); ++position) {
      course.push_back({position});
    }
    return course;
  }
  for (const SwitchId id :
       hamiltonianTour(Grid(isMesh ? Grid::Kind::Mesh : Grid::Kind::Torus, sides)).switches) {
    course.push_back(coordinatesOf(id.value, sides));
  }
  return course;
}

}  // namespace

Placement::Placement(LatticePlan plan, const MachineShape& machine)
    : plan_(std::move(plan)), nodeAt_(machine.nodes), placeOf_(machine.nodes) {
  Shape sides = plan_.physical.sides;
  sides.resize(sides.size() + plan_.physicalAxes.size(), 1);
  std::vector<std::vector<Shape>> courses;
  for (const std::vector<int>& axes : plan_.physicalAxes) {
    courses.push_back(courseOf(axes, sides, machine.isMesh));
  }
  for (int place = 0; place < size(); ++place) {
    const Shape position = coordinatesOf(place, plan_.layout.grid);
    Shape physical(sides.size());
    for (std::size_t axis = 0; axis < courses.size(); ++axis) {
      for (std::size_t part = 0; part < plan_.physicalAxes[axis].size(); ++part) {
        physical[plan_.physicalAxes[axis][part]] = courses[axis][position[axis]][part];
      }
    }
    nodeAt_[place] = plan_.physical.nodeAt(physical);
    placeOf_[nodeAt_[place]] = place;
  }
}

int Placement::neighbourOf(int node, int axis, int direction) const {
  const Shape& grid = plan_.layout.grid;
  Shape position = coordinatesOf(placeOf(node), grid);
  position[axis] = (position[axis] + direction + grid[axis]) % grid[axis];
  return nodeAt_[indexOf(position, grid)];
}

}  // namespace fabricsim
