#include "fabricsim/topologies/files/graph_golf.hpp"

#include <algorithm>

#include "fabricsim/base/error.hpp"
#include "fabricsim/base/text.hpp"

namespace fabricsim {

bool looksLikeGolf(std::span<const TableRow> rows) {
  const auto hasNumbers = [](const TableRow& row, std::size_t count) {
    return row.size() == count && toInteger(row[0]) && toInteger(row[1]) &&
           toInteger(row[count - 1]);
  };
  return rows.size() > 1 && hasNumbers(rows.front(), 3) &&
         std::ranges::all_of(rows.subspan(1),
                             [&](const TableRow& row) { return hasNumbers(row, 2); });
}

NetworkFile readGolf(std::span<const TableRow> rows, PlanBuilder& builder) {
  std::int64_t hosts = 0;
  std::int64_t vertices = 0;
  onLine(rows.front().line, [&] {
    if (rows.front().size() != 3) {
      throw InputError("a host-switch list starts with the numbers of hosts, switches and ports");
    }
    hosts = parseInteger(rows.front()[0], 1, maxNodesOrSwitches);
    vertices = hosts + parseInteger(rows.front()[1], 1, maxNodesOrSwitches);
  });
  std::int64_t attached = 0;
  std::vector<std::int64_t> degrees(vertices);
  for (const TableRow& row : rows.subspan(1)) {
    onLine(row.line, [&] {
      if (row.size() != 2) {
        throw InputError("a link needs 2 fields, but this line has {}", row.size());
      }
      const auto [low, high] = std::minmax(
          {parseInteger(row[0], 0, vertices - 1), parseInteger(row[1], 0, vertices - 1)});
      if (high < hosts) {
        throw InputError("it joins two hosts, and a host must be on a switch");
      }
      ++degrees[low];
      ++degrees[high];
      const SwitchId at = builder.switchNamed(std::to_string(high));
      if (low < hosts) {
        builder.addNode({std::to_string(low), at});
        ++attached;
      } else {
        builder.addLink(builder.switchNamed(std::to_string(low)), at);
      }
    });
  }
  if (attached != hosts) {
    throw InputError("line {} announces {} hosts, but {} are linked to a switch", rows.front().line,
                     hosts, attached);
  }
  if (const std::int64_t most = std::ranges::max(degrees); most > toInteger(rows.front()[2])) {
    builder.note(
        fmt::format("it is read as a Graph Golf list, though a switch has {} links and line {} "
                    "allows {}; if it is a plain edge list, give --file-format edges",
                    most, rows.front().line, rows.front()[2]));
  }
  for (std::int64_t id = hosts; id < vertices; ++id) {
    builder.switchNamed(std::to_string(id));
  }
  return builder.finish(PlanBuilder::Repeats::Parallel);
}

}  // namespace fabricsim
