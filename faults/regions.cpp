#include "fabricsim/faults/regions.hpp"

#include "fabricsim/topologies/families/grid.hpp"
#include "fabricsim/topologies/families/tree.hpp"

namespace fabricsim {
namespace {

const Tree& treeOf(const Topology& topology) {
  const auto* tree = topology.as<Tree>();
  if (tree == nullptr) {
    throw InputError(
        "{} has no levels, which only mikant, fattree and clos have; use --dead-blocks on a grid, "
        "or --dead-switches",
        topology.name());
  }
  return *tree;
}

/// Stretches the block, which is one switch thick on this axis, to `length`.
void stretch(std::vector<SwitchId>& block, const Grid::Axis& axis, int length) {
  const int start = axis.coordinate(block.front());
  // The one link of a side of 2 leads both ways round.
  if (start + length > axis.side && !axis.isSymmetric()) {
    throw InputError(
        "a block of {} switches that starts at {} goes past the edge at {}, and only a torus wraps "
        "round; start at {} or below",
        length, start, axis.side - 1, axis.side - length);
  }
  const std::size_t slice = block.size();
  for (int step = 1; step < length; ++step) {
    const int offset = ((start + step) % axis.side - start) * axis.stride;
    for (std::size_t index = 0; index < slice; ++index) {
      block.emplace_back(block[index].value + offset);
    }
  }
}

}  // namespace

std::vector<SwitchId> blockNamed(std::string_view text, const Topology& topology) {
  const auto* grid = topology.as<Grid>();
  if (grid == nullptr) {
    throw InputError(
        "{} has no blocks, which only torus, mesh and hypercube have; use --dead-levels or "
        "--dead-subtrees on a tree, or --dead-switches",
        topology.name());
  }
  const std::vector<std::int64_t>& sides = grid->sides();
  const std::vector<std::string> parts = split(text, '@');
  const std::vector<std::string> lengths = split(canonicalName(parts.front()), 'x');
  if (parts.size() != 2 || lengths.size() != sides.size()) {
    throw InputError("give a length for each axis of {}, then @ and the first switch, as in {}@0",
                     grid->name(), join(std::vector<std::string>(sides.size(), "1"), "x"));
  }
  std::vector<SwitchId> block{SwitchId(Grid(grid->kind(), sides).parseNode(parts.back()).value)};
  auto axis = grid->axes().begin();
  for (std::size_t index = 0; index < sides.size(); ++index) {
    withErrorPlace(fmt::format("axis {} of {}", index, grid->name()), [&] {
      const auto length = static_cast<int>(parseInteger(lengths[index], 1, sides[index]));
      if (sides[index] > 1) {
        stretch(block, *axis++, length);
      }
    });
  }
  return block;
}

std::vector<SwitchId> levelNamed(std::string_view text, const Topology& topology) {
  const Tree& tree = treeOf(topology);
  const int top = tree.place(SwitchId(tree.size().switches - 1)).level;
  const std::size_t at = text.find('@');
  const std::int64_t level = withErrorPlace(
      "level of " + tree.name(), [&] { return parseInteger(text.substr(0, at), 0, top); });
  std::optional<std::int64_t> group;
  if (at != std::string_view::npos) {
    if (level == tree.n() - 1) {
      throw InputError("the roots of {} are in no group; write {} without the @", tree.name(),
                       level);
    }
    group = withErrorPlace("group of " + tree.name(), [&] {
      return parseInteger(text.substr(at + 1), 0, tree.groupCount() - 1);
    });
  }
  std::vector<SwitchId> switches;
  for (const SwitchId id : IdRange<SwitchId>(tree.size().switches)) {
    const Tree::Place place = tree.place(id);
    if (place.level == level && place.group == group.value_or(place.group)) {
      switches.push_back(id);
    }
  }
  return switches;
}

std::vector<SwitchId> subtreeNamed(std::string_view text, const Topology& topology) {
  const Tree& tree = treeOf(topology);
  const Tree::Place top = tree.place(tree.parseSwitch(text));
  std::vector<SwitchId> switches;
  for (const SwitchId id : IdRange<SwitchId>(tree.size().switches)) {
    // The way down to a level changes only the digits from that level's up to the top's.
    const Tree::Place place = tree.place(id);
    if (place.level <= top.level && (place.group == top.group || tree.isRoot(top)) &&
        place.value / tree.power(top.level) == top.value / tree.power(top.level) &&
        place.value % tree.power(place.level) == top.value % tree.power(place.level)) {
      switches.push_back(id);
    }
  }
  return switches;
}

ValueKind<std::vector<std::string>> blockList() {
  ValueKind<std::vector<std::string>> kind = listOf(anyText("SHAPE@ID"));
  kind.parse = [pieces = kind.parse](std::string_view text) {
    std::vector<std::string> blocks;
    for (const std::string& piece : pieces(text)) {
      if (blocks.empty() || piece.find_first_of("@xX") != std::string::npos) {
        blocks.push_back(piece);
      } else {
        blocks.back() += "," + piece;
      }
    }
    return blocks;
  };
  return kind;
}

}  // namespace fabricsim
