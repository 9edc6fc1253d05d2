#pragma once

#include <string>
#include <vector>

#include "fabricsim/topologies/files/readers.hpp"

namespace fabricsim {

struct EdgeRow {
  int line;
  std::vector<std::string> fields;
  /// From a networkx column such as {'weight': 2}; empty if it has none.
  std::string weight;
  std::string latency;
};

/// Splits an edge list's lines at the delimiter that suits most of them.
std::vector<EdgeRow> edgeRowsOf(const TextLines& lines);

}  // namespace fabricsim
