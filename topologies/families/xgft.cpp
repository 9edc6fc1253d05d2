#include "fabricsim/topologies/families/xgft.hpp"

#include <algorithm>

#include "fabricsim/base/error.hpp"

namespace fabricsim {

Xgft::Xgft(std::string name, const std::vector<std::int64_t>& children,
           const std::vector<std::int64_t>& parents)
    : Xgft(std::move(name), levelsOf(children, parents)) {}

Xgft::Xgft(std::string name, std::vector<Level> levels)
    : Graph(planOf(std::move(name), levels)), levels_(std::move(levels)) {}

std::vector<Xgft::Level> Xgft::levelsOf(const std::vector<std::int64_t>& children,
                                        const std::vector<std::int64_t>& parents) {
  if (children.size() != parents.size()) {
    throw InputError("it gives children for {} levels and parents for {}; give both for each",
                     children.size(), parents.size());
  }
  if (std::min(std::ranges::min(children), std::ranges::min(parents)) < 1) {
    throw InputError("every number must be at least 1");
  }
  if (parents.front() != 1) {
    throw InputError("a node has one switch, so the first number of parents must be 1");
  }
  double nodes = 1;
  for (const std::int64_t count : children) {
    nodes *= static_cast<double>(count);
  }
  std::vector<Level> levels;
  Level level{0, 1, 1};
  double inRow = nodes;
  double switches = 0;
  double ports = -nodes;
  for (std::size_t index = 0; index < children.size(); ++index) {
    ports += 2 * inRow * static_cast<double>(parents[index]);
    inRow = inRow * static_cast<double>(parents[index]) / static_cast<double>(children[index]);
    checkSizeLimits(nodes, switches + inRow, ports);
    level = {static_cast<std::int64_t>(switches), level.twins * parents[index],
             level.nodesBelow * children[index]};
    levels.push_back(level);
    switches += inRow;
  }
  return levels;
}

GraphPlan Xgft::planOf(std::string name, const std::vector<Level>& levels) {
  GraphPlan plan{std::move(name)};
  for (std::size_t index = 0; index < levels.size(); ++index) {
    const Level& level = levels[index];
    for (std::int64_t place = 0; place < levels.back().nodesBelow / level.nodesBelow * level.twins;
         ++place) {
      plan.addSwitch(fmt::format("level {} [{}]", index, place), index == 0 ? level.nodesBelow : 0);
      if (index + 1 == levels.size()) {
        continue;
      }
      const Level& upper = levels[index + 1];
      const std::int64_t subtree = place / level.twins * level.nodesBelow / upper.nodesBelow;
      for (std::int64_t twin = place % level.twins; twin < upper.twins; twin += level.twins) {
        plan.addLink(level.firstSwitch + place, upper.firstSwitch + subtree * upper.twins + twin);
      }
    }
  }
  return plan;
}

std::size_t Xgft::levelOf(SwitchId id) const {
  return std::ranges::upper_bound(levels_, id.value, {}, &Level::firstSwitch) - levels_.begin() - 1;
}

int Xgft::hopsBetween(SwitchId from, SwitchId to) const {
  const std::size_t start = levelOf(from);
  const Level& level = levels_[start];
  const std::int64_t below = (from.value - level.firstSwitch) / level.twins * level.nodesBelow;
  const std::int64_t goal = to.value * levels_.front().nodesBelow;
  std::size_t turn = start;
  while (below / levels_[turn].nodesBelow != goal / levels_[turn].nodesBelow) {
    ++turn;
  }
  return static_cast<int>(2 * turn - start);
}

std::vector<std::uint64_t> Xgft::pairsByHops() const {
  std::vector<std::uint64_t> pairs{0};
  std::int64_t nearer = 1;
  for (std::size_t level = 0; nearer < size().nodes; nearer = levels_[level++].nodesBelow) {
    pairs.resize(2 * level + 1);
    pairs.back() = size().nodes * (levels_[level].nodesBelow - nearer);
  }
  return pairs;
}

}  // namespace fabricsim
