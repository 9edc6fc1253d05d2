#include <algorithm>
#include <cmath>

#include "fabricsim/topologies/families/grid.hpp"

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

}  // namespace

std::optional<Structure> Grid::structureByFormula() const {
  Structure structure{.components = 1, .bipartite = true};
  for (const Axis& axis : axes()) {
    structure.minDegree += axis.isRing ? 2 : 1;
    structure.maxDegree += axis.side > 2 ? 2 : 1;
    structure.bipartite = structure.bipartite && !(axis.isRing && axis.side % 2 == 1);
  }
  const bool isEven = size().switches % 2 == 0;
  structure.vertexConnectivity = structure.edgeConnectivity = structure.minDegree;
  structure.balanced = structure.bipartite && isEven;
  structure.hamiltonian = hasRing() || (axes().size() > 1 && isEven);
  structure.vertexSymmetric = isSymmetric();
  structure.bisection = {bisectionOf(*this), bisectionOf(*this)};
  return structure;
}

/// Every line along an axis carries the same: each of its pairs, once for every position that
/// the two ends can have on the other axes.
std::optional<UniformSample> Grid::uniformSample(double hopBudget) const {
  UniformSample sample;
  for (const Axis& axis : axes_) {
    if (std::pow(axis.side, 3) / 3 > hopBudget) {
      return std::nullopt;
    }
    const double nodes = size().nodes;
    const double weight = nodes * nodesOnSwitch_ / (axis.side * (nodes - 1));
    const int stride = axis.stride * nodesOnSwitch_;
    for (int from = 0; from < axis.side; ++from) {
      for (int to = 0; to < axis.side; ++to) {
        sample.flows.push_back({NodeId(from * stride), NodeId(to * stride), weight});
      }
    }
  }
  return sample;
}

}  // namespace fabricsim
