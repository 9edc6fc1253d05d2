#include "fabricsim/sim/programs/lattice/lattice_node.hpp"

#include "fabricsim/sim/programs/collectives/collectives.hpp"

namespace fabricsim {
namespace {

constexpr int maxMessageBuffers = 1 << 20;

/// The collectives have the tag -1.
int tagOf(int axis, int sendDirection, int buffer) {
  if (buffer < 0 || buffer >= maxMessageBuffers) {
    throw InputError("the buffer number {} is outside 0 to {}", buffer, maxMessageBuffers - 1);
  }
  return -2 -
         (2 * (buffer * static_cast<int>(maxLatticeAxes) + axis) + (sendDirection > 0 ? 1 : 0));
}

std::string keyOf(const MachineShape& machine, const LatticeRequest& request) {
  std::string key = shapeText(request.lattice);
  for (const std::optional<Shape>& part : {request.ordering, request.grid}) {
    key += part ? "/" + shapeText(*part) : "/-";
  }
  for (const auto& [axis, base] : machine.physical.value_or(PhysicalGrid()).digits) {
    key += fmt::format(" {}:{}", axis, base);
  }
  return key;
}

}  // namespace

void DeclaredMessage::start() {
  if (request_.pending()) {
    throw InputError("a declared message is started again before it was waited for");
  }
  request_ = post_();
}

Cycle DeclaredMessage::wait() {
  if (!request_.pending()) {
    throw InputError("a declared message is waited for before it was started");
  }
  return process_->wait(std::move(request_));
}

LatticeNode::LatticeNode(Process& process, Placements& placements)
    : process_(process),
      placements_(placements),
      machine_(MachineShape::of(process.network().topology())) {}

void LatticeNode::start() {
  if (std::exchange(stage_, Stage::Started) != Stage::New) {
    throw InputError("start() is called twice; call it once, before anything else");
  }
}

void LatticeNode::shutdown() {
  checkStarted();
  stage_ = Stage::ShutDown;
}

void LatticeNode::checkStarted() const {
  if (stage_ != Stage::Started) {
    throw InputError("the machine is used {}; all calls belong between start() and shutdown()",
                     stage_ == Stage::New ? "before start()" : "after shutdown()");
  }
}

const MachineShape& LatticeNode::machine() const {
  checkStarted();
  return machine_;
}

Process& LatticeNode::process() {
  checkStarted();
  return process_;
}

/// Unsigned, so that an overflow wraps.
std::int64_t LatticeNode::sum(std::int64_t value) {
  Collectives(process()).allReduce(std::as_writable_bytes(std::span(&value, 1)),
                                   sumOf<std::uint64_t>);
  return value;
}

void LatticeNode::declareTopology(const Shape& sides) {
  checkStarted();
  machine_.declare(sides);
}

const Shape& LatticeNode::physicalSize() const {
  if (!isTopologyDeclared()) {
    throw InputError(
        "this machine has no physical grid yet; declare a topology or create a geometry first");
  }
  return machine_.physical->sides;
}

Geometry LatticeNode::createGeometryFor(const LatticeRequest& request) {
  const std::string key = keyOf(machine(), request);
  if (!placements_.contains(key)) {
    placements_.try_emplace(key, plansFor(machine_, request).front(), machine_);
  }
  const Placement& placement = placements_.at(key);
  machine_.physical = placement.plan().physical;
  return {placement, process_.rank()};
}

DeclaredMessage LatticeNode::declareSend(const Geometry& geometry, int axis, int direction,
                                         ConstRegion data, int buffer) {
  const int to = geometry.neighbour(axis, direction);
  return {process(), [this, to, data, tag = tagOf(axis, direction, buffer)] {
            return process().startSend(to, data, tag);
          }};
}

DeclaredMessage LatticeNode::declareReceive(const Geometry& geometry, int axis, int direction,
                                            Region data, int buffer) {
  const int from = geometry.neighbour(axis, direction);
  return {process(), [this, from, data, tag = tagOf(axis, -direction, buffer)] {
            return process().startReceive(from, data, tag);
          }};
}

RunResult runLatticeProgram(Navigator& navigator, const MachineConfig& config,
                            const std::function<void(LatticeNode&)>& program) {
  for (const NodeId node : navigator.network().nodes()) {
    if (navigator.faults().nodeCutOff(node)) {
      throw InputError("node {} is on a dead switch, and a lattice needs every node",
                       navigator.network().topology().nameOf(node));
    }
  }
  LatticeNode::Placements placements;
  return runProgram(navigator, config, [&](Process& process) {
    LatticeNode node(process, placements);
    program(node);
  });
}

}  // namespace fabricsim
