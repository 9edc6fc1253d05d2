#pragma once

#include <span>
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
  /// With their values.
  std::vector<std::pair<std::string, std::string>> otherKeys;
  /// How a mark was read that could start a comment or be part of a name.
  std::string doubt;
};

using Rows = std::span<const EdgeRow>;

/// Also of "7.0", as a table of fractions writes it.
std::optional<std::int64_t> numberIn(std::string_view field);
bool startsWithNumbers(const EdgeRow& row);
/// The rows that have this name, apart from `except` and its copies.
std::ptrdiff_t rowsNaming(Rows rows, const std::string& name, const EdgeRow& except);

/// Splits an edge list's lines at the delimiter that suits most of them.
std::vector<EdgeRow> edgeRowsOf(const TextLines& lines);

/// Notes the comment lines of an edge list that may be links, as "#1,leaf" may be one of the switch
/// "#1". `firstRow` is the number of its first line that is no comment.
void noteRowsInComments(std::string_view text, int firstRow, NetworkFile& file);

}  // namespace fabricsim
