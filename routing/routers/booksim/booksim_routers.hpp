#pragma once

#include <memory>

#include "fabricsim/routing/router.hpp"

// BookSim's routing functions where they differ from our routers, down to the virtual channels that
// they use. Like xyz, each but romm drops a packet at the first fault.
namespace fabricsim::booksim {

/// How dimension order on a grid picks a class.
enum class GridClasses {
  Descending,   ///< on a ring: 1 if the destination has the lower coordinate
  Balanced,     ///< on a ring: 1 across the wrap-around link, 0 across the middle, and else either
  Destination,  ///< one for each node
  Coordinate,   ///< the destination's coordinate on the axis that it moves along
};

enum class AxisOrders { Rising, Either, ByWaypoint };

std::unique_ptr<const Router> dimensionOrder(const FaultSet& faults, GridClasses classes);
/// Each packet takes the axes in rising or in falling order, at random.
std::unique_ptr<const Router> eitherOrder(const FaultSet& faults);
std::unique_ptr<const Router> concentratedMesh(const FaultSet& faults, AxisOrders orders,
                                               bool takesExpressLinks);
std::unique_ptr<const Router> flattenedButterfly(const FaultSet& faults, AxisOrders orders);
std::unique_ptr<const Router> dragonfly(const FaultSet& faults, bool detours);
std::unique_ptr<const Router> romm(const FaultSet& faults);
std::unique_ptr<const Router> lessLoadedOfTwo(const FaultSet& faults);
std::unique_ptr<const Router> leastLatency(const FaultSet& faults);

inline void stepIfAlive(const SwitchView& here, const RouteState& packet, Step step, Steps& steps) {
  if (here.usable(step.port, packet)) {
    steps.push_back(step);
  }
}

}  // namespace fabricsim::booksim
