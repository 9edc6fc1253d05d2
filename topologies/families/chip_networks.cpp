#include "fabricsim/topologies/families/chip_networks.hpp"

#include <cmath>
#include <limits>

#include "fabricsim/base/error.hpp"
#include "fabricsim/topologies/families/hyperx.hpp"

namespace fabricsim {
namespace {

/// Takes a plan's switches and links, and gives it its cores and delays.
GraphPlan onChip(GraphPlan plan, std::int64_t coreSide, std::int64_t rowSwitches) {
  const auto switches = std::ssize(plan.switches);
  if (rowSwitches < 1 || (coreSide > 1 && switches % rowSwitches != 0)) {
    throw InputError(
        "{} switches do not fill rows of {}; give a length of row that divides their number",
        switches, rowSwitches);
  }
  const auto cycles = [](std::int64_t widths) {
    if (widths > std::numeric_limits<std::uint16_t>::max()) {
      throw InputError("a link would take {} cycles, which is too long; give shorter rows", widths);
    }
    return LinkTraits{static_cast<std::uint16_t>(widths)};
  };
  for (GraphPlan::Link& link : plan.links) {
    const std::int64_t from = link.from.value;
    const std::int64_t to = link.to.value;
    link.traits = cycles(coreSide * (std::abs(from % rowSwitches - to % rowSwitches) +
                                     std::abs(from / rowSwitches - to / rowSwitches)));
  }

  // The cores that lie between a core and the middle of its square.
  const auto coresBetween = [&](std::int64_t position) {
    return std::max<std::int64_t>(0, (std::abs(2 * (position % coreSide) + 1 - coreSide) - 1) / 2);
  };
  plan.nodes.clear();
  for (std::int64_t core = 0; core < switches * coreSide * coreSide; ++core) {
    const std::int64_t x = core % (rowSwitches * coreSide);
    const std::int64_t y = core / (rowSwitches * coreSide);
    plan.nodes.push_back(
        {std::to_string(core),
         SwitchId(static_cast<std::uint32_t>(y / coreSide * rowSwitches + x / coreSide)),
         cycles(1 + coresBetween(x) + coresBetween(y))});
  }
  return plan;
}

GraphPlan concentratedMeshPlan(std::int64_t side) {
  if (side < 2 || side % 2 == 1) {
    throw InputError(
        "its side must be even, so that the express links pair up; for a mesh without express "
        "links, use mesh:{0}x{0},4",
        std::max<std::int64_t>(2, side));
  }
  const double switches = std::pow(static_cast<double>(side), 2);
  checkSizeLimits(4 * switches, switches, 8 * switches);
  GraphPlan plan{fmt::format("cmesh:{}", side)};
  for (std::int64_t id = 0; id < side * side; ++id) {
    plan.addSwitch(fmt::format("[{},{}]", id % side, id / side), 0);
    for (const std::int64_t stride : {std::int64_t{1}, side}) {
      const std::int64_t position = id / stride % side;
      const std::int64_t across = id / (side / stride) % side;
      if (position + 1 < side) {
        plan.addLink(id, id + stride);
      }
      if (position < side / 2 && (across == 0 || across == side - 1)) {
        plan.addLink(id, id + side / 2 * stride);
      }
    }
  }
  return onChip(std::move(plan), 2, side);
}

GraphPlan flattenedButterflyPlan(std::int64_t side, std::int64_t axes, std::int64_t coreSide,
                                 std::int64_t rowSwitches) {
  constexpr int maxAxes = 32;
  constexpr int maxCoreSide = 1024;
  if (side < 2 || axes < 1 || axes > maxAxes || coreSide < 1 || coreSide > maxCoreSide) {
    throw InputError(
        "the side k must be at least 2, the number of axes n from 1 to {}, and the side s of a "
        "square of cores from 1 to {}",
        maxAxes, maxCoreSide);
  }
  GraphPlan plan = hyperXPlan(std::vector(axes, side), coreSide * coreSide);
  plan.name = fmt::format("flatfly:{},{},{}{}", side, axes, coreSide,
                          rowSwitches != side ? fmt::format(",{}", rowSwitches) : "");
  return onChip(std::move(plan), coreSide, std::min<std::int64_t>(rowSwitches, maxNodesOrSwitches));
}

}  // namespace

ConcentratedMesh::ConcentratedMesh(std::int64_t side)
    : Graph(concentratedMeshPlan(side)), side_(static_cast<int>(side)) {}

FlattenedButterfly::FlattenedButterfly(std::int64_t side, std::int64_t axes, std::int64_t coreSide,
                                       std::int64_t rowSwitches)
    : Graph(flattenedButterflyPlan(side, axes, coreSide, rowSwitches)),
      side_(static_cast<int>(side)),
      axes_(static_cast<int>(axes)) {}

}  // namespace fabricsim
