#pragma once

#include <optional>
#include <utility>

#include "fabricsim/sim/programs/lattice/layout.hpp"
#include "fabricsim/topologies/topology.hpp"

namespace fabricsim {

enum class MachineType { Switch, Grid, FatTree };

/// The machine's nodes seen as a grid.
struct PhysicalGrid {
  /// A node's id is a number with these digits, fastest first: each an axis and a base. The digits
  /// of one axis make up its coordinate.
  using Digits = std::vector<std::pair<int, std::int64_t>>;

  /// With axis 0 fastest.
  static PhysicalGrid plain(Shape sides);
  int nodeAt(Shape coordinates) const;

  Shape sides;
  Digits digits;
};

/// What a layout must know of the machine.
struct MachineShape {
  static MachineShape of(const Topology& topology);
  /// Throws an InputError on a fixed grid, if one is declared, or unless it has all the nodes.
  void declare(const Shape& sides);

  MachineType type = MachineType::Switch;
  std::int64_t nodes = 1;
  /// A fixed grid's own, or a declared one.
  std::optional<PhysicalGrid> physical;
  bool isMesh = false;
  /// Of a tree: the ports that lead down from a switch.
  int arity = 0;
};

/// A lattice, and what the user has fixed of its layout. The rest is chosen for the least surface.
struct LatticeRequest {
  Shape lattice;
  /// The physical axis of each lattice axis.
  std::optional<Shape> ordering;
  /// The nodes along each lattice axis.
  std::optional<Shape> grid;
};

/// How a lattice lies on a machine.
struct LatticePlan {
  /// The first physical axis of each lattice axis.
  Shape ordering() const;
  bool folds() const;

  Layout layout;
  /// As the machine has it, or must declare it.
  PhysicalGrid physical;
  /// For each lattice axis, at least one physical axis. Those beyond the machine's have side 1.
  std::vector<std::vector<int>> physicalAxes;
};

/// The best plans, at least one. Throws an InputError with the cause if there is none.
std::vector<LatticePlan> plansFor(const MachineShape& machine, const LatticeRequest& request,
                                  std::size_t count = 1);

/// On a fixed grid, a layout that would have less surface than the best plan by folding axes that
/// need no folding. It can be asked for by its node grid.
std::optional<Layout> smallerFolded(const MachineShape& machine, const LatticeRequest& request);

}  // namespace fabricsim
