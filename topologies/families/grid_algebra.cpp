#include "fabricsim/topologies/families/grid_algebra.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "fabricsim/base/error.hpp"

namespace fabricsim {
namespace {

GraphPlan unlinkedPlan(std::string name, std::uint32_t switches) {
  GraphPlan plan{std::move(name)};
  for (const SwitchId id : IdRange<SwitchId>(switches)) {
    plan.switches.push_back({std::to_string(id.value)});
    plan.nodes.push_back({std::to_string(id.value), id});
  }
  return plan;
}

GraphPlan planOfOneAxis(const Grid& grid) {
  const std::uint32_t side = grid.size().switches;
  GraphPlan plan = unlinkedPlan(grid.name(), side);
  for (std::uint32_t from = 0; from < grid.size().switchLinks; ++from) {
    plan.links.push_back({SwitchId(from), SwitchId((from + 1) % side)});
  }
  return plan;
}

/// At each of the `stops` it runs along the axis from position `first` on, to and fro in turn.
std::vector<SwitchId> sweep(const std::vector<SwitchId>& stops, const Grid::Axis& axis, int first) {
  std::vector<SwitchId> path;
  for (std::size_t index = 0; index < stops.size(); ++index) {
    for (int step = first; step < axis.side; ++step) {
      const int position = index % 2 == 0 ? step : axis.side - 1 + first - step;
      path.emplace_back(stops[index].value + position * axis.stride);
    }
  }
  return path;
}

/// An axis whose sweeps end next to position 0: a ring, or one that is swept an even number of
/// times.
const Grid::Axis* closingAxis(const Grid& grid) {
  const auto found = std::ranges::find_if(grid.axes(), [&](const Grid::Axis& axis) {
    return axis.isRing || grid.size().switches / axis.side % 2 == 0;
  });
  return found != grid.axes().end() ? &*found : nullptr;
}

}  // namespace

GraphPlan linePlan(std::int64_t side) { return planOfOneAxis(Grid(Grid::Kind::Mesh, {side})); }

GraphPlan ringPlan(std::int64_t side) { return planOfOneAxis(Grid(Grid::Kind::Torus, {side})); }

GraphPlan cartesianProduct(const GraphPlan& first, const GraphPlan& second) {
  const auto count = [](const auto& parts) { return static_cast<double>(parts.size()); };
  const double switches = count(first.switches) * count(second.switches);
  const double links =
      count(first.links) * count(second.switches) + count(second.links) * count(first.switches);
  checkSizeLimits(switches, switches, switches + 2 * links);

  const auto width = static_cast<std::uint32_t>(first.switches.size());
  const auto height = static_cast<std::uint32_t>(second.switches.size());
  const auto pair = [&](SwitchId x, SwitchId y) { return SwitchId(x.value + width * y.value); };
  GraphPlan product = unlinkedPlan(fmt::format("{} x {}", first.name, second.name), width * height);
  for (const SwitchId y : IdRange<SwitchId>(height)) {
    for (const GraphPlan::Link& link : first.links) {
      product.links.push_back({pair(link.from, y), pair(link.to, y), link.traits});
    }
  }
  for (const SwitchId x : IdRange<SwitchId>(width)) {
    for (const GraphPlan::Link& link : second.links) {
      product.links.push_back({pair(x, link.from), pair(x, link.to), link.traits});
    }
  }
  return product;
}

SubGrid subGrid(const Grid& grid, const std::vector<std::optional<int>>& fixed) {
  if (fixed.size() != grid.sides().size()) {
    throw InputError("{} has {} axes, and {} are given; fix each, or leave it free", grid.name(),
                     grid.sides().size(), fixed.size());
  }
  std::vector<std::int64_t> freeSides;
  IdVector<SwitchId, SwitchId> members{SwitchId(0)};
  std::uint32_t stride = 1;
  for (std::size_t axis = 0; axis < fixed.size(); ++axis) {
    const auto side = static_cast<int>(grid.sides()[axis]);
    const int first = fixed[axis].value_or(0);
    if (first < 0 || first >= side) {
      throw InputError("axis {} of {} has no position {}; choose one from 0 to {}", axis,
                       grid.name(), first, side - 1);
    }
    if (!fixed[axis]) {
      freeSides.push_back(side);
    }
    const IdVector<SwitchId, SwitchId> layer = std::exchange(members, {});
    for (int position = first; position <= fixed[axis].value_or(side - 1); ++position) {
      for (const SwitchId id : layer) {
        members.emplace_back(id.value + position * stride);
      }
    }
    stride *= side;
  }
  return {freeSides.empty() ? Grid(Grid::Kind::Mesh, {1}) : Grid(grid.kind(), freeSides),
          std::move(members)};
}

Translation::Translation(const Grid& grid, SwitchId from, SwitchId to) : grid_(&grid) {
  for (const Grid::Axis& axis : grid.axes()) {
    shifts_.push_back((axis.coordinate(to) - axis.coordinate(from) + axis.side) % axis.side);
    if (shifts_.back() != 0 && !axis.isSymmetric()) {
      throw InputError("no translation takes {} to {} in {}, as axis {} has ends; use a torus",
                       grid.label(from), grid.label(to), grid.name(), axis.number);
    }
  }
}

SwitchId Translation::operator()(SwitchId id) const {
  std::uint32_t image = 0;
  for (std::size_t index = 0; index < shifts_.size(); ++index) {
    const Grid::Axis& axis = grid_->axes()[index];
    image += (axis.coordinate(id) + shifts_[index]) % axis.side * axis.stride;
  }
  return SwitchId(image);
}

Tour hamiltonianTour(const Grid& grid) {
  const Grid::Axis* closing = closingAxis(grid);
  std::vector<SwitchId> path{SwitchId(0)};
  for (const Grid::Axis& axis : grid.axes()) {
    if (&axis != closing) {
      path = sweep(path, axis, 0);
    }
  }
  if (closing == nullptr) {
    return {std::move(path), false};
  }
  // The sweeps leave position 0 of the closing axis free for the way back.
  std::vector<SwitchId> cycle = sweep(path, *closing, 1);
  cycle.insert(cycle.end(), path.rbegin(), path.rend());
  std::rotate(cycle.begin(), cycle.end() - 1, cycle.end());
  return {std::move(cycle), true};
}

}  // namespace fabricsim
