#include "fabricsim/routing/routers/further_routers.hpp"
#include "fabricsim/routing/rules/step_choice.hpp"
#include "fabricsim/topologies/families/grid.hpp"

namespace fabricsim {
namespace {

// Each rule forbids enough turns of a mesh that one class leaves no cycle. Axis 0 runs from west to
// east.

struct Heading {
  /// From here to the destination.
  int offset(std::size_t axis) const {
    return grid.axes()[axis].coordinate(target) - grid.axes()[axis].coordinate(here);
  }
  int column(SwitchId id) const { return grid.axes()[0].coordinate(id); }

  const Grid& grid;
  SwitchId source;
  SwitchId here;
  SwitchId target;
};

/// Whether a packet may move along an axis on which it is not yet at its destination.
using TurnRule = bool (*)(const Heading&, std::size_t axis);

bool westFirst(const Heading& heading, std::size_t axis) {
  return axis == 0 || heading.offset(0) >= 0;
}

bool negativeFirst(const Heading& heading, std::size_t axis) {
  bool anyNegative = false;
  for (std::size_t other = 0; other < heading.grid.axes().size(); ++other) {
    anyNegative = anyNegative || heading.offset(other) < 0;
  }
  return heading.offset(axis) < 0 || !anyNegative;
}

/// No packet turns out of an eastward move in an even column, or into a westward one in an odd
/// column (Chiu).
bool oddEven(const Heading& heading, std::size_t axis) {
  const int east = heading.offset(0);
  const bool isOdd = heading.column(heading.here) % 2 == 1;
  if (axis == 0) {
    return east != 1 || !isOdd || heading.offset(1) == 0;
  }
  if (east > 0) {
    return isOdd || heading.column(heading.here) == heading.column(heading.source);
  }
  return east == 0 || !isOdd;
}

class TurnModelRouter : public Router {
 public:
  TurnModelRouter(const Network& network, TurnRule allows)
      : network_(network), grid_(*network.topology().as<Grid>()), allows_(allows) {}

  RouterTraits traits() const override {
    return {.mayRevisit = false, .adaptive = true, .firstEscapeClass = 0};
  }

  void route(const SwitchView& here, RouteState& packet, Steps& steps) const override {
    const Heading heading{grid_, network_.switchOf(packet.source), here.id(), packet.target};
    for (std::size_t axis = 0; axis < grid_.axes().size(); ++axis) {
      const int offset = heading.offset(axis);
      const Port exit = offset > 0 ? grid_.axes()[axis].plus : grid_.axes()[axis].minus;
      if (offset != 0 && allows_(heading, axis) && here.usable(exit, packet)) {
        steps.push_back({exit});
      }
    }
    rankByCredits(here, steps);
  }

 private:
  const Network& network_;
  const Grid& grid_;
  TurnRule allows_;
};

RouterEntry turnModel(std::string name, std::string help, TurnRule rule, bool needsTwoAxes) {
  return {std::move(name), std::move(help),
          [=](const FaultSet& faults) {
            return std::make_unique<TurnModelRouter>(faults.network(), rule);
          },
          [=](const Topology& topology) {
            const auto* grid = topology.as<Grid>();
            return grid != nullptr && !grid->hasRing() &&
                   (!needsTwoAxes || grid->axes().size() == 2);
          }};
}

}  // namespace

std::vector<RouterEntry> turnModelRouters() {
  return {turnModel("west-first",
                    "On a mesh of two axes: makes all negative moves along axis 0 first, and then "
                    "takes the port with the most free credits",
                    westFirst, true),
          turnModel("negative-first",
                    "On a mesh: makes all negative moves first, and takes the allowed port with "
                    "the most free credits",
                    negativeFirst, false),
          turnModel("odd-even",
                    "On a mesh of two axes: takes the port with the most free credits, among the "
                    "turns that an odd or even column allows",
                    oddEven, true)};
}

}  // namespace fabricsim
