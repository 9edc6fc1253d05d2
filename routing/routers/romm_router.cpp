#include "fabricsim/routing/routers/booksim/booksim_routers.hpp"
#include "fabricsim/routing/routers/further_routers.hpp"
#include "fabricsim/routing/routers/waypoint_router.hpp"
#include "fabricsim/topologies/families/grid.hpp"

namespace fabricsim {
namespace {

/// A choice is a number with a digit for each axis: the steps along it towards the destination.
class RommRouter : public WaypointRouter {
 public:
  explicit RommRouter(const FaultSet& faults)
      : WaypointRouter(faults), grid_(*faults.network().topology().as<Grid>()) {}

  int choiceCount(NodeId source, NodeId destination) const override {
    int count = 1;
    for (const Grid::Axis& axis : grid_.axes()) {
      count *= 1 + axis.hopsBetween(positionOf(source, axis), positionOf(destination, axis));
    }
    return count;
  }

 private:
  int positionOf(NodeId node, const Grid::Axis& axis) const {
    return axis.coordinate(network().switchOf(node));
  }

  SwitchId waypointOf(const RouteState& packet) const override {
    int id = 0;
    int digits = packet.choice;
    for (const Grid::Axis& axis : grid_.axes()) {
      const int from = positionOf(packet.source, axis);
      const int to = positionOf(packet.destination, axis);
      const int positions = 1 + axis.hopsBetween(from, to);
      const int direction = axis.portTowards(from, to) == axis.plus ? 1 : -1;
      id += (from + axis.side + direction * (digits % positions)) % axis.side * axis.stride;
      digits /= positions;
    }
    return SwitchId(id);
  }

  const Grid& grid_;
};

class BooksimRomm final : public RommRouter {
 public:
  using RommRouter::RommRouter;

 private:
  bool hasOnlyFirstLeg(const RouteState& packet) const override {
    return packet.choice + 1 == choiceCount(packet.source, packet.destination);
  }
};

}  // namespace

std::unique_ptr<const Router> booksim::romm(const FaultSet& faults) {
  return std::make_unique<BooksimRomm>(faults);
}

RouterEntry rommRouter() {
  return {"romm",
          "On a grid: like valiant, but with a waypoint in the smallest box that holds source and "
          "destination",
          [](const FaultSet& faults) { return std::make_unique<RommRouter>(faults); },
          isOfFamily<Grid>};
}

}  // namespace fabricsim
