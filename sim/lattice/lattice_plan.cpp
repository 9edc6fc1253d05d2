#include "fabricsim/sim/lattice/lattice_plan.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "fabricsim/base/error.hpp"
#include "fabricsim/sim/lattice/layout_search.hpp"
#include "fabricsim/sim/lattice/tree_numbering.hpp"
#include "fabricsim/topologies/grid.hpp"
#include "fabricsim/topologies/tree.hpp"

namespace fabricsim {
namespace {

Shape identity(std::size_t size) {
  Shape axes(size);
  std::iota(axes.begin(), axes.end(), 0);
  return axes;
}

void checkGridHasAllNodes(const Shape& grid, std::int64_t nodes) {
  if (const std::int64_t product = volumeOf(grid, "node grid"); product != nodes || grid.empty()) {
    throw InputError(
        "the node grid {} has {} nodes, and the machine has {}; its sides must multiply to that",
        shapeText(grid), product, nodes);
  }
}

void checkWish(const MachineShape& machine, const LatticeWish& wish) {
  const std::int64_t sites = checkLattice(wish.lattice);
  if (wish.ordering &&
      !std::ranges::is_permutation(*wish.ordering, identity(wish.lattice.size()))) {
    throw InputError(
        "the ordering {} is no permutation; it must hold each of the axes 0 to {} once",
        fmt::join(*wish.ordering, ","), wish.lattice.size() - 1);
  }
  if (wish.grid) {
    checkGridHasAllNodes(*wish.grid, machine.nodes);
    const Layout divides(wish.lattice, *wish.grid);
  }
  if (sites % machine.nodes != 0) {
    throw InputError(
        "the lattice {} does not divide among {} nodes; the nearest node counts that do are {}",
        shapeText(wish.lattice), machine.nodes,
        fmt::join(nearestNodeCounts(wish.lattice, machine.nodes), " and "));
  }
}

std::vector<std::vector<int>> oneAxisEach(const Shape& ordering) {
  std::vector<std::vector<int>> axes;
  for (const std::int64_t axis : ordering) {
    axes.push_back({static_cast<int>(axis)});
  }
  return axes;
}

/// The machine takes the shape that suits the lattice.
std::vector<LatticePlan> freePlans(const MachineShape& machine, const LatticeWish& wish,
                                   std::size_t count) {
  const Shape ordering = wish.ordering.value_or(identity(wish.lattice.size()));
  std::vector<LatticePlan> plans;
  for (const Dealing& dealing :
       bestDealings(wish.lattice, primeFactors(machine.nodes), {true, wish.grid, count})) {
    Shape sides(ordering.size());
    for (std::size_t axis = 0; axis < ordering.size(); ++axis) {
      sides[ordering[axis]] = dealing.layout.grid[axis];
    }
    PhysicalGrid physical = PhysicalGrid::plain(sides);
    if (machine.type == MachineType::FatTree && !wish.ordering) {
      physical.digits = digitsForTree(dealing.layout, machine.arity);
    }
    plans.push_back({dealing.layout, physical, oneAxisEach(ordering)});
  }
  return plans;
}

LatticePlan orderedPlan(const PhysicalGrid& physical, const LatticeWish& wish) {
  Shape sides = physical.sides;
  sides.resize(std::max(sides.size(), wish.lattice.size()), 1);
  Shape grid;
  for (const std::int64_t axis : *wish.ordering) {
    grid.push_back(sides[axis]);
  }
  if (volumeOf(grid, "node grid") != volumeOf(sides, "machine")) {
    throw InputError(
        "the machine's grid {} has more axes than the lattice {}, so no ordering covers it; "
        "leave the ordering out, and they are folded",
        shapeText(physical.sides), shapeText(wish.lattice));
  }
  if (wish.grid && *wish.grid != grid) {
    throw InputError("with the ordering {}, the machine's grid {} gives the node grid {}, not {}",
                     fmt::join(*wish.ordering, ","), shapeText(physical.sides), shapeText(grid),
                     shapeText(*wish.grid));
  }
  return {{wish.lattice, grid}, physical, oneAxisEach(*wish.ordering)};
}

/// Gives each lattice axis that is not split the first free physical axis, which has side 1.
void fillUnsplitAxes(std::vector<std::vector<int>>& axes, const Shape& sides) {
  int next = 0;
  for (std::vector<int>& own : axes) {
    for (; own.empty(); ++next) {
      if (next >= std::ssize(sides) || sides[next] == 1) {
        own.push_back(next);
      }
    }
  }
}

/// It folds only where it must: with more axes than the lattice, or where nothing else fits.
std::vector<LatticePlan> fixedPlans(const PhysicalGrid& physical, const LatticeWish& wish,
                                    std::size_t count) {
  std::vector<Dealing> dealings =
      bestDealings(wish.lattice, physical.sides, {false, wish.grid, count});
  if (dealings.empty()) {
    dealings = bestDealings(wish.lattice, physical.sides, {true, wish.grid, count});
  }
  if (dealings.empty() && wish.grid) {
    throw InputError(
        "the machine's grid is fixed as {}, and its sides cannot be grouped into the node grid {}; "
        "leave that out, or choose a switched network",
        shapeText(physical.sides), shapeText(*wish.grid));
  }
  if (dealings.empty()) {
    const Shape fitting =
        freePlans({.nodes = volumeOf(physical.sides, "machine")}, wish, 1).front().layout.grid;
    throw InputError(
        "the lattice {} does not divide over the machine's grid {}, whichever axes are paired; "
        "a grid of {} would fit",
        shapeText(wish.lattice), shapeText(physical.sides), shapeText(fitting));
  }
  std::vector<LatticePlan> plans;
  for (Dealing& dealing : dealings) {
    fillUnsplitAxes(dealing.factorsOf, physical.sides);
    plans.push_back({dealing.layout, physical, dealing.factorsOf});
  }
  return plans;
}

}  // namespace

PhysicalGrid PhysicalGrid::plain(Shape sides) {
  Digits digits;
  for (int axis = 0; axis < std::ssize(sides); ++axis) {
    digits.emplace_back(axis, sides[axis]);
  }
  return {std::move(sides), std::move(digits)};
}

int PhysicalGrid::nodeAt(Shape coordinates) const {
  std::int64_t node = 0;
  std::int64_t weight = 1;
  for (const auto& [axis, base] : digits) {
    node += weight * (coordinates[axis] % base);
    coordinates[axis] /= base;
    weight *= base;
  }
  return static_cast<int>(node);
}

MachineShape MachineShape::of(const Topology& topology) {
  MachineShape machine{.nodes = topology.size().nodes};
  if (const auto* grid = dynamic_cast<const Grid*>(&topology)) {
    machine.type = MachineType::Grid;
    machine.physical = PhysicalGrid::plain(grid->sides());
    machine.isMesh = !grid->hasRing();
  } else if (const auto* tree = dynamic_cast<const Tree*>(&topology)) {
    machine.type = MachineType::FatTree;
    machine.arity = tree->k();
  }
  return machine;
}

void MachineShape::declare(const Shape& sides) {
  if (type == MachineType::Grid) {
    throw InputError("a topology cannot be declared on a fixed grid; this machine's is {}",
                     shapeText(physical->sides));
  }
  if (physical) {
    throw InputError("the topology is already declared as {}; declare it once, before any geometry",
                     shapeText(physical->sides));
  }
  checkGridHasAllNodes(sides, nodes);
  physical = PhysicalGrid::plain(sides);
}

Shape LatticePlan::ordering() const {
  Shape first;
  for (const std::vector<int>& axes : physicalAxes) {
    first.push_back(axes.front());
  }
  return first;
}

bool LatticePlan::folds() const {
  return std::ranges::any_of(physicalAxes,
                             [](const std::vector<int>& axes) { return axes.size() > 1; });
}

std::vector<LatticePlan> plansFor(const MachineShape& machine, const LatticeWish& wish,
                                  std::size_t count) {
  checkWish(machine, wish);
  if (!machine.physical) {
    return freePlans(machine, wish, count);
  }
  return wish.ordering ? std::vector{orderedPlan(*machine.physical, wish)}
                       : fixedPlans(*machine.physical, wish, count);
}

std::optional<Layout> smallerFolded(const MachineShape& machine, const LatticeWish& wish) {
  if (!machine.physical || wish.grid || wish.ordering) {
    return std::nullopt;
  }
  const std::int64_t surface = plansFor(machine, wish).front().layout.surface();
  const Layout folded =
      bestDealings(wish.lattice, machine.physical->sides, {true, {}, 1}).front().layout;
  return folded.surface() < surface ? std::optional(folded) : std::nullopt;
}

}  // namespace fabricsim
