#include "fabricsim/topologies/structure/closed_forms.hpp"

#include <algorithm>
#include <vector>

#include "fabricsim/topologies/grid.hpp"
#include "fabricsim/topologies/tree.hpp"

namespace fabricsim {
namespace {

/// Cut across the longest axis. An odd side leaves a middle layer, which is halved in the same way.
std::uint32_t bisectionOf(const Grid& grid) {
  // Among rings, a single link costs as much to cut as a ring of 4, which is two such axes.
  const auto length = [&](const Grid::Axis& axis) {
    return grid.hasRing() && axis.side == 2 ? 4 : axis.side;
  };
  std::vector<Grid::Axis> axes = grid.axes();
  std::sort(axes.begin(), axes.end(), [&](const Grid::Axis& one, const Grid::Axis& other) {
    return length(one) > length(other);
  });
  std::uint32_t layer = grid.size().switches;
  std::uint32_t width = 0;
  for (const Grid::Axis& axis : axes) {
    layer /= axis.side;
    width += axis.isRing ? 2 * layer : layer;
    if (axis.side % 2 == 0) {
      break;
    }
  }
  return width;
}

Structure structureOf(const Grid& grid) {
  Structure structure{.components = 1, .bipartite = true};
  for (const Grid::Axis& axis : grid.axes()) {
    structure.minDegree += axis.isRing ? 2 : 1;
    structure.maxDegree += axis.side > 2 ? 2 : 1;
    structure.bipartite = structure.bipartite && !(axis.isRing && axis.side % 2 == 1);
  }
  const bool isEven = grid.size().switches % 2 == 0;
  structure.vertexConnectivity = structure.edgeConnectivity = structure.minDegree;
  structure.balanced = structure.bipartite && isEven;
  structure.hamiltonian = grid.hasRing() || (grid.axes().size() > 1 && isEven);
  structure.vertexSymmetric = grid.isSymmetric();
  structure.bisection = {bisectionOf(grid), bisectionOf(grid)};
  return structure;
}

Bisection bisectionOf(const Tree& tree) {
  const auto k = static_cast<std::uint32_t>(tree.k());
  if (tree.kind() != Tree::Kind::Mikant) {
    // Cutting off half of the leaves is enough. No less is, since these trees can carry any
    // permutation without sharing a channel.
    const std::uint32_t width = tree.size().nodes / k / 2 * k;
    return {width, width};
  }
  // Any halves part at least half of the k^2n pairs from different groups, and spread evenly those
  // put k^n on every link. Halving both groups by their top digit cuts only crossing links.
  return {(static_cast<std::uint32_t>(tree.power(tree.n())) + 1) / 2,
          (k * k + 1) / 2 * static_cast<std::uint32_t>(tree.power(tree.n() - 2))};
}

Structure structureOf(const Tree& tree) {
  // The rows are equally large and alternate in colour. Two rows are a complete bipartite graph.
  // With more, the row next to some leaves has no more switches than those leaves, which a cycle
  // would have to alternate with, and so it could not reach the rest.
  const std::uint32_t rows = tree.size().switches / tree.power(tree.n() - 1);
  // Two leaves have k disjoint paths, and any other switch has k to different leaves.
  return {.components = 1,
          .minDegree = tree.k(),
          .maxDegree = rows == 2 ? tree.k() : 2 * tree.k(),
          .vertexConnectivity = tree.k(),
          .edgeConnectivity = tree.k(),
          .bipartite = true,
          .balanced = rows % 2 == 0,
          .hamiltonian = rows == 2,
          .vertexSymmetric = rows == 2,
          .bisection = bisectionOf(tree)};
}

}  // namespace

std::optional<Structure> structureByFormula(const Topology& topology) {
  if (const auto* grid = dynamic_cast<const Grid*>(&topology)) {
    return structureOf(*grid);
  }
  if (const auto* tree = dynamic_cast<const Tree*>(&topology)) {
    return structureOf(*tree);
  }
  return std::nullopt;
}

std::optional<std::uint32_t> knownBisectionWidth(const Topology& topology) {
  const std::optional<Structure> structure = structureByFormula(topology);
  return structure && structure->bisection.isExact() ? structure->bisection.atMost : std::nullopt;
}

}  // namespace fabricsim
