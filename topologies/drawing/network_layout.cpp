#include "fabricsim/topologies/drawing/network_layout.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include <fmt/core.h>

#include "fabricsim/topologies/structure/breadth_first.hpp"

namespace fabricsim {
namespace {

/// Names where they are short enough, and else ids.
void writeOnSwitches(const Network& network, NetworkLayout& layout) {
  constexpr std::size_t longestName = 12;
  const Topology& topology = network.topology();
  bool named = true;
  for (const SwitchId id : network.switches()) {
    named = named && topology.descriptionOf(id).size() <= longestName;
  }
  std::size_t letters = 3;
  for (const SwitchId id : network.switches()) {
    layout.switches[id].text =
        named ? topology.descriptionOf(id) : std::to_string(topology.numberOf(id));
    letters = std::max(letters, layout.switches[id].text.size());
  }
  layout.switchWidth = 7 + 5.8 * static_cast<double>(letters);
}

/// A switch's level is its distance from one with nodes. Fails if a link stays within a level.
bool layOutLevels(const Network& network, NetworkLayout& layout) {
  std::vector<SwitchId> withNodes;
  for (const NodeId node : network.nodes()) {
    withNodes.push_back(network.switchOf(node));
  }
  IdVector<SwitchId, int> levels = hopsFromNearest(std::move(withNodes), network);
  std::ranges::replace(levels, Topology::unreachable, -1);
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
  const double width =
      (layout.switchWidth + NetworkLayout::nodeSpacing) * static_cast<double>(widest);
  for (const auto& [level, row] : rows) {
    double place = 0.5;
    for (const SwitchId id : row) {
      layout.switches[id].at = {width * place++ / static_cast<double>(row.size()),
                                level * std::max(1.2 * NetworkLayout::switchSpacing, width / 6)};
    }
  }
  return layout.inRows = true;
}

}  // namespace

void layOutGroups(const Network& network, NetworkLayout& layout, std::size_t groupSize) {
  const std::size_t count = network.switchCount();
  layout.groupSize = groupSize;
  const std::size_t groups = count / groupSize;
  const std::size_t gaps = groups > 1 && groupSize > 1 ? groups : 0;
  const double turn = 2 * std::numbers::pi / static_cast<double>(count + gaps);
  const double radius = (layout.switchWidth + NetworkLayout::nodeSpacing) * std::max(1.0, 1 / turn);
  for (const SwitchId id : network.switches()) {
    const std::size_t group = gaps > 0 ? id.value / groupSize : 0;
    const double angle = turn * static_cast<double>(id.value + group);
    layout.switches[id].at = {radius * std::cos(angle), radius * std::sin(angle)};
    // With an odd number of groups, the last takes the third colour.
    layout.switches[id].group =
        group + 1 == gaps && gaps % 2 == 1 ? 2 : static_cast<int>(group % 2);
  }
  for (const PortId link : network.switchLinks()) {
    const std::uint32_t from = network.owner(link).value;
    const std::uint32_t to = network.neighbour(link).value;
    layout.curved[link.value] = from / groupSize == to / groupSize && to > from + 1;
  }
}

void Topology::arrange(const Network& network, NetworkLayout& layout) const {
  if (!layOutLevels(network, layout)) {
    layOutGroups(network, layout, 1);
  }
}

NetworkLayout layOut(const Network& network) {
  NetworkLayout layout;
  layout.switches.resize(network.switchCount());
  layout.curved.resize(network.portCount());
  writeOnSwitches(network, layout);
  network.topology().arrange(network, layout);
  return layout;
}

}  // namespace fabricsim
