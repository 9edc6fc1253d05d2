#pragma once

#include <functional>
#include <map>
#include <string>

#include "fabricsim/sim/programs/lattice/geometry.hpp"
#include "fabricsim/sim/programs/process.hpp"

namespace fabricsim {

/// A send or a receive that is declared once, and then started and waited for many times.
class DeclaredMessage {
 public:
  void start();
  /// Returns the cycle at which it was done.
  Cycle wait();

 private:
  friend class LatticeNode;

  DeclaredMessage(Process& process, std::function<Request()> post)
      : process_(&process), post_(std::move(post)) {}

  Process* process_;
  std::function<Request()> post_;
  Request request_;
};

/// What a lattice program sees on one node. All nodes make the same calls, from start() to
/// shutdown(). Misuse throws an InputError, which ends the run.
class LatticeNode {
 public:
  /// Each is made once for all nodes, by what was asked for.
  using Placements = std::map<std::string, Placement>;

  LatticeNode(Process& process, Placements& placements);

  void start();
  void shutdown();
  /// For computing, and for plain messages.
  Process& process();

  std::int64_t sum(std::int64_t value);
  bool anyOf(bool truth) { return sum(truth ? 1 : 0) > 0; }

  MachineType machineType() const { return machine().type; }
  int nodeCount() const { return static_cast<int>(machine().nodes); }
  /// Only on a machine that is no fixed grid, and before any geometry.
  void declareTopology(const Shape& sides);
  bool isTopologyDeclared() const { return machine().physical.has_value(); }
  const Shape& physicalSize() const;
  int physicalDimension() const { return static_cast<int>(physicalSize().size()); }

  /// Each declares the topology if nobody has. What is left open is chosen for the least surface.
  Geometry createGeometry(const Shape& lattice) { return createGeometryFor({lattice}); }
  Geometry createGeometry(const Shape& lattice, const Shape& ordering) {
    return createGeometryFor({lattice, ordering});
  }
  Geometry createGeometryFor(const LatticeRequest& request);

  /// A send in direction +1 meets the neighbour's receive from -1 with the same `buffer` number.
  DeclaredMessage declareSend(const Geometry& geometry, int axis, int direction, ConstRegion data,
                              int buffer = 0);
  DeclaredMessage declareReceive(const Geometry& geometry, int axis, int direction, Region data,
                                 int buffer = 0);

 private:
  enum class Stage { New, Started, ShutDown };

  void checkStarted() const;
  const MachineShape& machine() const;

  Process& process_;
  Placements& placements_;
  MachineShape machine_;
  Stage stage_ = Stage::New;
};

/// Runs `program` on every node, as runProgram does. Throws an InputError if one is dead.
RunResult runLatticeProgram(Navigator& navigator, const MachineConfig& config,
                            const std::function<void(LatticeNode&)>& program);

}  // namespace fabricsim
