#pragma once

#include <cstdint>
#include <optional>

namespace fabricsim {

/// What is known of the fewest switch links whose loss parts the nodes into halves. Nodes stay
/// with their switches, so the halves are as equal as whole switches allow.
struct Bisection {
  bool isExact() const { return atMost == atLeast; }

  std::uint32_t atLeast = 0;
  /// The width of a bisection that exists; nothing if none was found.
  std::optional<std::uint32_t> atMost;
};

/// Properties of the graph of switches and the links between them. Those that are empty are not
/// known: no formula gives them, and a search ran out of its budget.
struct Structure {
  std::uint32_t components = 0;
  int minDegree = 0;
  int maxDegree = 0;
  /// The fewest switches whose loss disconnects the others, or leaves only one.
  std::optional<int> vertexConnectivity;
  std::optional<int> edgeConnectivity;
  bool bipartite = false;
  /// Whether it is bipartite with as many switches of one colour as of the other.
  std::optional<bool> balanced;
  /// Whether a cycle, which takes three switches or more, visits each of them once.
  std::optional<bool> hamiltonian;
  std::optional<bool> vertexSymmetric;
  Bisection bisection;
};

}  // namespace fabricsim
