#include "fabricsim/topologies/structure/structure_search.hpp"

#include "fabricsim/topologies/structure/bisection.hpp"
#include "fabricsim/topologies/structure/closed_forms.hpp"
#include "fabricsim/topologies/structure/connectivity.hpp"
#include "fabricsim/topologies/structure/hamiltonicity.hpp"
#include "fabricsim/topologies/structure/symmetry.hpp"

namespace fabricsim {
namespace {

/// Beyond it, a formula's bounds are not worth building the network to narrow.
constexpr std::uint32_t maxLinksToNarrow = 200'000;

}  // namespace

Structure structureBySearch(const SwitchGraph& graph) {
  Structure structure = connectivityOf(graph);
  // A cycle survives the loss of any one switch, and alternates between two colours.
  const bool excludesCycle = structure.vertexConnectivity.value_or(2) < 2 ||
                             (structure.bipartite && structure.balanced == false);
  structure.hamiltonian = excludesCycle ? false : searchHamiltonianCycle(graph);
  structure.vertexSymmetric =
      structure.minDegree == structure.maxDegree ? searchVertexSymmetry(graph) : false;
  structure.bisection = searchBisection(
      graph, {.atLeast = static_cast<std::uint32_t>(structure.edgeConnectivity.value_or(1))});
  return structure;
}

Structure structureOf(const std::shared_ptr<const Topology>& topology) {
  std::optional<Structure> structure = structureByFormula(*topology);
  if (!structure) {
    return structureBySearch(SwitchGraph(Network(topology)));
  }
  if (!structure->bisection.isExact() && topology->size().switchLinks <= maxLinksToNarrow) {
    structure->bisection = searchBisection(SwitchGraph(Network(topology)), structure->bisection);
  }
  return *structure;
}

}  // namespace fabricsim
