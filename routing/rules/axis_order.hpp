#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "fabricsim/routing/router.hpp"
#include "fabricsim/topologies/families/grid.hpp"

namespace fabricsim {

/// A grid's axes, in the order in which a packet takes them.
using AxisOrder = std::vector<Grid::Axis>;

/// The axis numbers in a router's name such as "zxy" or "xyz:2-0-1", or nothing for a name of
/// another kind. Throws an InputError for a bad list.
std::optional<std::vector<int>> axesNamedBy(std::string_view name);

/// The axes that are not named follow in their own order.
AxisOrder orderStartingWith(const std::vector<int>& numbers, const Grid& grid);

/// One for each axis, which comes first in it; at least one.
std::vector<AxisOrder> rotatedOrders(const Grid& grid);

/// The step towards `goal` on the first axis that leads nearer, in the axis-order classes that
/// start at `firstClass`. Nothing if its port is not usable.
std::optional<Step> stepInAxisOrder(const Grid& grid, const AxisOrder& order, int firstClass,
                                    const SwitchView& here, const RouteState& packet,
                                    SwitchId goal);

}  // namespace fabricsim
