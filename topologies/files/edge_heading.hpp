#pragma once

#include <map>

#include "fabricsim/topologies/files/edge_rows.hpp"
#include "fabricsim/topologies/files/plan_builder.hpp"

namespace fabricsim {

/// Where each value stands in a row.
struct Columns {
  std::size_t from = 0;
  std::size_t to = 1;
  std::optional<std::size_t> weight = 2;
  std::optional<std::size_t> latency;
  std::size_t count = 3;
  bool comeFromHeader = false;
  /// A cabling sheet's ports at `from` and at `to`.
  std::vector<std::size_t> ports = {};
  /// The columns of speeds, rates and times, with their names.
  std::map<std::size_t, std::string> figures = {};
};

std::optional<Columns> headerIn(const EdgeRow& row);

/// Takes titles and a header off the front of the rows, and notes what it only guessed to be one.
Columns takeHeading(Rows& rows, PlanBuilder& builder);

}  // namespace fabricsim
