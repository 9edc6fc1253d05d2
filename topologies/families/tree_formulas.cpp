#include "fabricsim/topologies/families/tree.hpp"

namespace fabricsim {
namespace {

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

}  // namespace

std::optional<Structure> Tree::structureByFormula() const {
  // The rows are equally large and alternate in colour. Two rows are a complete bipartite graph.
  // With more, the row next to some leaves has no more switches than those leaves, which a cycle
  // would have to alternate with, and so it could not reach the rest.
  const std::uint32_t rows = size().switches / power(n() - 1);
  // Two leaves have k disjoint paths, and any other switch has k to different leaves.
  return Structure{.components = 1,
                   .minDegree = k(),
                   .maxDegree = rows == 2 ? k() : 2 * k(),
                   .vertexConnectivity = k(),
                   .edgeConnectivity = k(),
                   .bipartite = true,
                   .balanced = rows % 2 == 0,
                   .hamiltonian = rows == 2,
                   .vertexSymmetric = rows == 2,
                   .bisection = bisectionOf(*this)};
}

/// The channels that lead up from one level all carry the same, and so do those that lead down.
/// So one source's flows, times the number of sources, spread evenly over each such set.
std::optional<UniformSample> Tree::uniformSample(double /*hopBudget*/) const {
  const std::uint32_t nodes = size().nodes;
  UniformSample sample{.levelOf = [this](SwitchId id) { return place(id).level; }};
  for (std::uint32_t destination = 1; destination < nodes; ++destination) {
    sample.flows.push_back({NodeId(0), NodeId(destination), nodes / (nodes - 1.0)});
  }
  return sample;
}

}  // namespace fabricsim
