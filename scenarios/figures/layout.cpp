#include "fabricsim/scenarios/figures/layout.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include <fmt/core.h>

#include "fabricsim/topologies/grid.hpp"
#include "fabricsim/topologies/tree.hpp"

namespace fabricsim {
namespace {

constexpr double nodeSpacing = 17;
constexpr double switchSpacing = 48;

void layOutTree(const Tree& tree, const Network& network, Layout& layout) {
  const double leafSpacing = nodeSpacing * tree.k();
  const double width = leafSpacing * tree.power(tree.n() - 1);
  const double rowSpacing = std::max(1.2 * switchSpacing, width / 12);
  const int topRow = 2 * (tree.n() - 1) - (tree.kind() == Tree::Kind::Mikant ? 1 : 0);
  constexpr double captionX = -66;
  layout.inRows = true;

  for (const SwitchId id : network.switches()) {
    const Tree::Place place = tree.place(id);
    const double y = rowSpacing * (place.group == 0 ? place.level : topRow - place.level);
    layout.switches[id].at = {leafSpacing * place.value, y};
    layout.switches[id].group = tree.isRoot(place) ? 2 : place.group;
    if (place.value == 0) {
      const std::string group = tree.groupCount() > 1 ? fmt::format("group {}, ", place.group) : "";
      layout.captions.push_back(
          {{captionX, y},
           tree.isRoot(place) ? "roots" : fmt::format("{}level {}", group, place.level)});
    }
  }
  for (const NodeId node : network.nodes()) {
    const Layout::SwitchSpot& leaf = layout.switches[network.switchOf(node)];
    const double offset = static_cast<int>(node.value) % tree.k() - (tree.k() - 1) / 2.0;
    const double y = leaf.at.y + (leaf.group == 0 ? -0.7 : 0.7) * switchSpacing;
    layout.nodes.push_back({leaf.at.x + nodeSpacing * offset, y});
    if (node.value % tree.power(tree.n()) == 0) {
      layout.captions.push_back({{captionX, y}, "nodes"});
    }
  }
}

/// Two axes make a plane and a third runs obliquely inside its cells. Each further axis repeats
/// the whole picture so far, to the right and upwards in turn.
std::vector<Position> axisSteps(const Grid& grid) {
  const Position oblique{42, 32};
  const int depth = grid.axes().size() > 2 ? grid.axes()[2].side - 1 : 0;
  std::vector<Position> steps{
      {switchSpacing + depth * oblique.x, 0}, {0, switchSpacing + depth * oblique.y}, oblique};
  Position extent;
  for (std::size_t axis = 0; axis < grid.axes().size(); ++axis) {
    if (axis == steps.size()) {
      steps.push_back(axis % 2 == 1 ? Position{extent.x + 1.3 * switchSpacing, 0}
                                    : Position{0, extent.y + 1.3 * switchSpacing});
    }
    extent.x += steps[axis].x * (grid.axes()[axis].side - 1);
    extent.y += steps[axis].y * (grid.axes()[axis].side - 1);
  }
  return steps;
}

void layOutGrid(const Grid& grid, const Network& network, Layout& layout) {
  const std::vector<Position> steps = axisSteps(grid);
  for (const SwitchId id : network.switches()) {
    for (std::size_t axis = 0; axis < grid.axes().size(); ++axis) {
      layout.switches[id].at.x += steps[axis].x * grid.axes()[axis].coordinate(id);
      layout.switches[id].at.y += steps[axis].y * grid.axes()[axis].coordinate(id);
    }
  }
  for (const PortId link : network.switchLinks()) {
    const SwitchId from = network.owner(link);
    const int axis = grid.axisOf(network.portNumber(from, link));
    const auto distance = static_cast<int>(network.neighbour(link).value - from.value);
    layout.curved[link.value] = axis > 2 || distance != grid.axes()[axis].stride;
  }
}

/// Names where they are short enough, and else ids.
void writeOnSwitches(const Network& network, Layout& layout) {
  constexpr std::size_t longestName = 12;
  const Topology& topology = network.topology();
  bool named = true;
  for (const SwitchId id : network.switches()) {
    named = named && topology.nameOf(id).size() <= longestName;
  }
  std::size_t letters = 3;
  for (const SwitchId id : network.switches()) {
    layout.switches[id].text = named ? topology.nameOf(id) : std::to_string(topology.numberOf(id));
    letters = std::max(letters, layout.switches[id].text.size());
  }
  layout.switchWidth = 7 + 5.8 * static_cast<double>(letters);
}

/// A switch's level is its distance from one with nodes. Fails if a link stays within a level.
bool layOutLevels(const Network& network, Layout& layout) {
  IdVector<SwitchId, int> levels(network.switchCount(), -1);
  for (const NodeId node : network.nodes()) {
    levels[network.switchOf(node)] = 0;
  }
  int top = 0;
  for (bool grew = true; grew; top += grew ? 1 : 0) {
    grew = false;
    for (const PortId port : network.ports()) {
      const SwitchId next = network.neighbour(port);
      if (next.valid() && levels[network.owner(port)] == top && levels[next] < 0) {
        levels[next] = top + 1;
        grew = true;
      }
    }
  }
  if (std::ranges::any_of(network.switchLinks(), [&](PortId link) {
        return levels[network.owner(link)] == levels[network.neighbour(link)];
      })) {
    return false;
  }
  std::map<int, std::vector<SwitchId>> rows;
  std::size_t widest = 0;
  for (const SwitchId id : network.switches()) {
    rows[levels[id]].push_back(id);
    widest = std::max(widest, rows[levels[id]].size());
  }
  const double width = (layout.switchWidth + nodeSpacing) * static_cast<double>(widest);
  for (const auto& [level, row] : rows) {
    double place = 0.5;
    for (const SwitchId id : row) {
      layout.switches[id].at = {width * place++ / static_cast<double>(row.size()),
                                level * std::max(1.2 * switchSpacing, width / 6)};
    }
  }
  return layout.inRows = true;
}

void layOutCircle(const Network& network, Layout& layout) {
  const double turn = 2 * std::numbers::pi / network.switchCount();
  const double radius = (layout.switchWidth + nodeSpacing) * std::max(1.0, 1 / turn);
  for (const SwitchId id : network.switches()) {
    layout.switches[id].at = {radius * std::cos(turn * id.value),
                              radius * std::sin(turn * id.value)};
  }
}

}  // namespace

Layout layOut(const Network& network) {
  Layout layout;
  layout.switches.resize(network.switchCount());
  layout.curved.resize(network.portCount());
  writeOnSwitches(network, layout);
  if (const auto* tree = dynamic_cast<const Tree*>(&network.topology())) {
    layOutTree(*tree, network, layout);
  } else if (const auto* grid = dynamic_cast<const Grid*>(&network.topology())) {
    layOutGrid(*grid, network, layout);
  } else if (!layOutLevels(network, layout)) {
    layOutCircle(network, layout);
  }
  return layout;
}

}  // namespace fabricsim
