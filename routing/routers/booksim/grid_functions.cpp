#include <algorithm>
#include <functional>

#include "fabricsim/routing/routers/axis_order_router.hpp"
#include "fabricsim/routing/routers/booksim/booksim_routers.hpp"
#include "fabricsim/topologies/families/chip_networks.hpp"
#include "fabricsim/topologies/families/grid.hpp"

namespace fabricsim::booksim {
namespace {

/// A packet's choice has a bit for each coin that it tosses, and its memo counts those used.
class DimensionOrder : public Router {
 public:
  DimensionOrder(const Network& network, GridClasses classes)
      : network_(network), grid_(*network.topology().as<Grid>()), classes_(classes) {}

  RouterTraits traits() const override {
    const int classes =
        classes_ == GridClasses::Destination ? static_cast<int>(network_.nodeCount()) : 2;
    return {.classes = classes_ == GridClasses::Coordinate ? grid_.axes().front().side : classes,
            .mayRevisit = false,
            .draws = grid_.hasRing()};
  }

  int choiceCount(NodeId source, NodeId destination) const override {
    int coins = 0;
    for (const Grid::Axis& axis : grid_.axes()) {
      const int hops = axis.hopsBetween(axis.coordinate(network_.switchOf(source)),
                                        axis.coordinate(network_.switchOf(destination)));
      coins +=
          (2 * hops == axis.side ? 1 : 0) + (hops > 0 && classes_ == GridClasses::Balanced ? 1 : 0);
    }
    return 1 << coins;
  }

  std::optional<int> classAtSource(NodeId destination) const override {
    if (classes_ == GridClasses::Coordinate) {
      return grid_.axes().front().coordinate(network_.switchOf(destination));
    }
    const bool isFixed = classes_ == GridClasses::Destination && !grid_.hasRing();
    return isFixed ? std::optional<int>(destination.value) : std::nullopt;
  }

  void route(const SwitchView& here, RouteState& packet, Steps& steps) const override {
    const Grid::Axis& axis = *std::ranges::find_if(grid_.axes(), [&](const Grid::Axis& each) {
      return each.coordinate(here.id()) != each.coordinate(packet.target);
    });
    const int from = axis.coordinate(here.id());
    const int to = axis.coordinate(packet.target);
    Step step{axis.portTowards(from, to), packet.vcClass, packet.memo};
    const auto toss = [&] { return (packet.choice >> step.memo++) & 1; };
    if (here.entry() != axis.plus && here.entry() != axis.minus) {
      if (axis.isRing && 2 * axis.hopsBetween(from, to) == axis.side) {
        step.port = toss() == 1 ? axis.plus : axis.minus;
      }
      const bool wraps = (step.port == axis.plus) == (to < from);
      const bool crossesMiddle = (2 * from < axis.side) != (2 * to < axis.side);
      switch (classes_) {
        case GridClasses::Descending:
          step.vcClass = static_cast<int>(to < from);
          break;
        case GridClasses::Balanced:
          step.vcClass = static_cast<int>((toss() == 1 && !crossesMiddle) || wraps);
          break;
        case GridClasses::Destination:
          step.vcClass = static_cast<int>(packet.destination.value);
          break;
        case GridClasses::Coordinate:
          step.vcClass = to;
      }
    }
    stepIfAlive(here, packet, step, steps);
  }

 private:
  const Network& network_;
  const Grid& grid_;
  GridClasses classes_;
};

class EitherOrder : public AxisOrderRouter {
 public:
  explicit EitherOrder(const Grid& grid)
      : AxisOrderRouter(grid, {AxisOrder(grid.axes().begin(), grid.axes().end()),
                               AxisOrder(grid.axes().rbegin(), grid.axes().rend())}) {}

  RouterTraits traits() const override {
    return {.classes = AxisOrderRouter::traits().classes, .mayRevisit = false, .draws = true};
  }
};

/// Puts a chip's axes right one by one. A packet that takes them in falling order, or has passed
/// its waypoint, is in class 1.
class ChipOrder : public Router {
 public:
  /// `nextPosition` takes a switch and an axis's stride, with the positions of the two ends on
  /// that.
  using Move = std::function<int(int id, int stride, int from, int to)>;

  ChipOrder(const Graph& chip, int side, int axes, AxisOrders orders, Move nextPosition)
      : chip_(chip), side_(side), orders_(orders), nextPosition_(std::move(nextPosition)) {
    for (int stride = 1; std::ssize(strides_) < axes; stride *= side) {
      strides_.push_back(stride);
    }
  }

  RouterTraits traits() const override {
    const bool draws = orders_ != AxisOrders::Rising;
    return {.classes = draws ? 2 : 1, .mayRevisit = false, .draws = draws};
  }

  int choiceCount(NodeId /*source*/, NodeId /*destination*/) const override {
    return orders_ == AxisOrders::ByWaypoint ? strides_.back() * side_ : 2;
  }

  void route(const SwitchView& here, RouteState& packet, Steps& steps) const override {
    const auto id = static_cast<int>(here.id().value);
    const bool falls = orders_ == AxisOrders::Either && packet.choice == 1;
    // A packet that meets its destination on the way to its waypoint has arrived.
    const bool detours =
        orders_ == AxisOrders::ByWaypoint && packet.vcClass == 0 && packet.choice != id;
    const int goal = detours ? packet.choice : static_cast<int>(packet.target.value);
    const auto differs = [&](int stride) { return id / stride % side_ != goal / stride % side_; };
    const int stride = falls ? *std::find_if(strides_.rbegin(), strides_.rend(), differs)
                             : *std::ranges::find_if(strides_, differs);
    const int from = id / stride % side_;
    const SwitchId next(id +
                        (nextPosition_(id, stride, from, goal / stride % side_) - from) * stride);
    const bool isLate = falls || (orders_ == AxisOrders::ByWaypoint && !detours);
    stepIfAlive(here, packet, {chip_.portTo(here.id(), next), isLate ? 1 : 0}, steps);
  }

 private:
  const Graph& chip_;
  int side_;
  AxisOrders orders_;
  Move nextPosition_;
  std::vector<int> strides_;
};

}  // namespace

std::unique_ptr<const Router> dimensionOrder(const FaultSet& faults, GridClasses classes) {
  return std::make_unique<DimensionOrder>(faults.network(), classes);
}

std::unique_ptr<const Router> eitherOrder(const FaultSet& faults) {
  return std::make_unique<EitherOrder>(*faults.network().topology().as<Grid>());
}

std::unique_ptr<const Router> concentratedMesh(const FaultSet& faults, AxisOrders orders,
                                               bool takesExpressLinks) {
  const ConcentratedMesh& mesh = *faults.network().topology().as<ConcentratedMesh>();
  return std::make_unique<ChipOrder>(
      mesh, mesh.side(), 2, orders, [=, side = mesh.side()](int id, int stride, int from, int to) {
        const int across = id / (side / stride) % side;
        const bool isExpress = takesExpressLinks && (across == 0 || across == side - 1) &&
                               2 * std::abs(to - from) >= side;
        return from + (to > from ? 1 : -1) * (isExpress ? side / 2 : 1);
      });
}

std::unique_ptr<const Router> flattenedButterfly(const FaultSet& faults, AxisOrders orders) {
  const FlattenedButterfly& chip = *faults.network().topology().as<FlattenedButterfly>();
  return std::make_unique<ChipOrder>(
      chip, chip.side(), chip.axes(), orders,
      [](int /*id*/, int /*stride*/, int /*from*/, int to) { return to; });
}

}  // namespace fabricsim::booksim
