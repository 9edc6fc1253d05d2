#pragma once

#include <cstdint>
#include <optional>

#include "fabricsim/topologies/structure/structure.hpp"
#include "fabricsim/topologies/topology.hpp"

namespace fabricsim {

/// The structure of a grid or a tree, at once and without building it. Only the bisection of a
/// MiKANT with an odd k may be left open. Nothing for any other topology.
inline std::optional<Structure> structureByFormula(const Topology& topology) {
  return topology.structureByFormula();
}

/// The exact bisection width in switch links, where it is known without a search. With an odd
/// number of switches that have nodes, one half has the nodes of one switch more than the other.
inline std::optional<std::uint32_t> knownBisectionWidth(const Topology& topology) {
  const std::optional<Structure> structure = topology.structureByFormula();
  return structure && structure->bisection.isExact() ? structure->bisection.atMost : std::nullopt;
}

}  // namespace fabricsim
