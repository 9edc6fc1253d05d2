#include "fabricsim/topologies/generators.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "fabricsim/base/error.hpp"
#include "fabricsim/base/text.hpp"
#include "fabricsim/topologies/grid.hpp"

namespace fabricsim {
namespace {

void addSwitch(GraphPlan& plan, std::string place, std::int64_t nodes) {
  const SwitchId id(static_cast<std::uint32_t>(plan.switches.size()));
  plan.switches.push_back({std::to_string(id.value), std::move(place)});
  for (std::int64_t node = 0; node < nodes; ++node) {
    plan.nodes.push_back({std::to_string(plan.nodes.size()), id});
  }
}

void addLink(GraphPlan& plan, std::int64_t from, std::int64_t to) {
  plan.links.push_back(
      {SwitchId(static_cast<std::uint32_t>(from)), SwitchId(static_cast<std::uint32_t>(to))});
}

}  // namespace

GraphPlan dragonflyPlan(std::int64_t p, std::int64_t a, std::int64_t h) {
  if (std::min({p, a, h}) < 1) {
    throw InputError("p, a and h must all be at least 1");
  }
  const auto real = [](std::int64_t number) { return static_cast<double>(number); };
  const double switches = real(a) * (real(a) * real(h) + 1);
  checkSizeLimits(switches * real(p), switches, switches * (real(p) + real(a) - 1 + real(h)));

  GraphPlan plan{fmt::format("dragonfly:{},{},{}", p, a, h)};
  const std::int64_t groups = a * h + 1;
  for (std::int64_t group = 0; group < groups; ++group) {
    for (std::int64_t member = 0; member < a; ++member) {
      addSwitch(plan, fmt::format("group {} [{}]", group, member), p);
      for (std::int64_t other = 0; other < member; ++other) {
        addLink(plan, group * a + other, group * a + member);
      }
    }
    // A group's global ports lead to the other groups in order, h of them on each switch.
    for (std::int64_t lower = 0; lower < group; ++lower) {
      addLink(plan, lower * a + (group - 1) / h, group * a + lower / h);
    }
  }
  return plan;
}

GraphPlan hyperXPlan(const std::vector<std::int64_t>& sides, std::int64_t nodesOnSwitch) {
  if (nodesOnSwitch < 1) {
    throw InputError("a switch needs at least 1 node");
  }
  const Grid grid(Grid::Kind::Mesh, sides);
  const double switches = grid.size().switches;
  auto radix = static_cast<double>(nodesOnSwitch);
  for (const Grid::Axis& axis : grid.axes()) {
    radix += axis.side - 1;
  }
  checkSizeLimits(switches * static_cast<double>(nodesOnSwitch), switches, switches * radix);

  GraphPlan plan{fmt::format("hyperx:{}{}", fmt::join(sides, "x"),
                             nodesOnSwitch > 1 ? fmt::format(",{}", nodesOnSwitch) : "")};
  for (const SwitchId id : IdRange<SwitchId>(grid.size().switches)) {
    const std::string place = grid.label(id);
    addSwitch(plan, place, nodesOnSwitch);
    // Where a switch has several nodes, one more coordinate tells them apart.
    for (std::int64_t node = 0; node < nodesOnSwitch; ++node) {
      plan.nodes.end()[node - nodesOnSwitch].remark =
          nodesOnSwitch > 1 ? replaceAll(place, "]", fmt::format(",{}]", node)) : place;
    }
    for (const Grid::Axis& axis : grid.axes()) {
      for (std::int64_t back = 1; back <= axis.coordinate(id); ++back) {
        addLink(plan, id.value - back * axis.stride, id.value);
      }
    }
  }
  return plan;
}

}  // namespace fabricsim
