#include "fabricsim/sim/programs/lattice/halo_run.hpp"

#include <cmath>

#include "fabricsim/sim/programs/messages/machine.hpp"
#include "fabricsim/sim/programs/test_data.hpp"

namespace fabricsim {
namespace {

/// The program of every node, with what they all share.
class HaloProgram {
 public:
  HaloProgram(const HaloTask& task, const Topology& topology)
      : task_(task), layout_(plansFor(MachineShape::of(topology), task.wish).front().layout) {
    std::int64_t inner = 1;
    for (int axis = 0; axis < layout_.dimension(); ++axis) {
      const bool split = layout_.grid[axis] > 1;
      inner *= split ? std::max<std::int64_t>(0, layout_.subgrid[axis] - 2) : layout_.subgrid[axis];
      if (split) {
        sides_.push_back({axis, 1});
        sides_.push_back({axis, -1});
      }
    }
    const auto cyclesFor = [&](std::int64_t sites) {
      return std::llround(task.siteCycles * static_cast<double>(sites));
    };
    cyclesDuring_ = task.overlaps ? cyclesFor(inner) : 0;
    cyclesAfter_ = cyclesFor(layout_.volume) - cyclesDuring_;

    // Found by coordinates, so that the check does not rest on the strides that it checks.
    for (std::int64_t site = 0; site < layout_.volume; ++site) {
      const Shape position = coordinatesOf(site, layout_.subgrid);
      offsets_.push_back(indexOf(position, layout_.lattice));
      for (Side& side : sides_) {
        if (position[side.axis] == (side.direction > 0 ? 0 : layout_.subgrid[side.axis] - 1)) {
          side.offsets.push_back(offsets_.back());
        }
      }
    }
  }

  void run(LatticeNode& node) {
    node.start();
    const Geometry geometry = node.createGeometryFor(task_.wish);
    std::vector<std::byte> field(layout_.volume * task_.siteBytes);
    std::vector<std::vector<std::byte>> ghosts;
    std::vector<DeclaredMessage> messages;
    for (const Side& side : sides_) {
      ghosts.emplace_back(side.offsets.size() * task_.siteBytes);
      messages.push_back(node.declareReceive(geometry, side.axis, side.direction, ghosts.back()));
      messages.push_back(node.declareSend(geometry, side.axis, side.direction,
                                          geometry.faceOf(field, side.axis, side.direction)));
    }

    for (int iteration = 0; iteration < task_.iterations; ++iteration) {
      const std::int64_t origin = originOf(geometry.coordinates());
      for (std::size_t site = 0; site < offsets_.size(); ++site) {
        fillWithTestData(siteIn(field, site), dataOf(origin + offsets_[site], iteration));
      }
      for (DeclaredMessage& message : messages) {
        message.start();
      }
      node.process().compute(cyclesDuring_);
      for (DeclaredMessage& message : messages) {
        const Cycle doneAt = message.wait();
        exchangeCycles_ = std::max(exchangeCycles_, iteration == 0 ? doneAt : 0);
      }
      const std::int64_t rightSites = countRightSites(geometry, ghosts, iteration);
      node.process().compute(cyclesAfter_);
      const bool allRight = node.sum(rightSites) == layout_.surface() * node.nodeCount();
      correct_ = correct_ && allRight;
    }
    node.shutdown();
  }

  HaloResult resultOf(RunResult run) const {
    const bool done = run.status == RunStatus::Done;
    return {std::move(run), done && correct_, exchangeCycles_,
            task_.iterations * (cyclesDuring_ + cyclesAfter_)};
  }

 private:
  struct Side {
    int axis;
    int direction;
    /// Of the sites that the neighbour on this side sends.
    Shape offsets;
  };

  static RandomStream dataOf(std::int64_t site, int iteration) {
    return RandomStream(site).branch(iteration);
  }

  std::span<std::byte> siteIn(std::vector<std::byte>& bytes, std::size_t site) const {
    return std::span(bytes).subspan(site * task_.siteBytes, task_.siteBytes);
  }

  /// The number of a node's first site in the whole lattice.
  std::int64_t originOf(Shape position) const {
    for (int axis = 0; axis < layout_.dimension(); ++axis) {
      position[axis] =
          (position[axis] + layout_.grid[axis]) % layout_.grid[axis] * layout_.subgrid[axis];
    }
    return indexOf(position, layout_.lattice);
  }

  std::int64_t countRightSites(const Geometry& geometry,
                               std::vector<std::vector<std::byte>>& ghosts, int iteration) const {
    std::int64_t right = 0;
    auto ghost = ghosts.begin();
    for (const Side& side : sides_) {
      Shape position = geometry.coordinates();
      position[side.axis] += side.direction;
      const std::int64_t origin = originOf(position);
      for (std::size_t site = 0; site < side.offsets.size(); ++site) {
        right += holdsTestData(siteIn(*ghost, site), dataOf(origin + side.offsets[site], iteration))
                     ? 1
                     : 0;
      }
      ++ghost;
    }
    return right;
  }

  const HaloTask& task_;
  Layout layout_;
  /// For each site of a subgrid, its number in the lattice less that of the first.
  Shape offsets_;
  std::vector<Side> sides_;
  Cycle cyclesDuring_;
  Cycle cyclesAfter_;
  Cycle exchangeCycles_ = 0;
  bool correct_ = true;
};

}  // namespace

HaloResult runHalo(Interconnect& interconnect, const JobNodes& nodes, const HaloTask& task) {
  HaloProgram program(task, interconnect.network().topology());
  LatticeNode::Placements placements;
  return program.resultOf(Machine(interconnect, nodes).run([&](Process& process) {
    LatticeNode node(process, placements);
    program.run(node);
  }));
}

}  // namespace fabricsim
