#include "fabricsim/topologies/files/adjacency.hpp"

#include <algorithm>
#include <unordered_set>

#include "fabricsim/base/table/table.hpp"
#include "fabricsim/base/text.hpp"
#include "fabricsim/topologies/files/readers.hpp"
#include "fabricsim/topologies/files/vertex_graph.hpp"

namespace fabricsim {
namespace {

using AdjacencyRows = std::span<const TableRow>;

/// networkx gives each vertex one row, and lists an edge in the earlier row of its two.
bool rowsStartWithTheirVertex(AdjacencyRows rows) {
  std::unordered_set<std::string_view> later;
  bool anyEdge = false;
  for (auto row = rows.rbegin(); row != rows.rend(); ++row) {
    for (std::size_t index = 1; index < row->size(); ++index) {
      if (!later.contains((*row)[index])) {
        return false;
      }
      anyEdge = true;
    }
    if (!later.insert((*row)[0]).second) {
      return false;
    }
  }
  return anyEdge;
}

/// The first row may give the numbers of vertices and of links, or of the links' ends.
AdjacencyRows withoutCounts(AdjacencyRows rows) {
  const TableRow& first = rows.front();
  std::int64_t ends = 0;
  for (const TableRow& row : rows.subspan(1)) {
    ends += std::ssize(row);
  }
  const bool counts = first.size() == 2 && toInteger(first[0]) == std::ssize(rows) - 1 &&
                      (toInteger(first[1]) == ends / 2 || toInteger(first[1]) == ends);
  return rows.subspan(counts ? 1 : 0);
}

/// The neighbours of the vertices `first`, `first` + 1 and so on, each list in order.
struct NumberedRows {
  /// Both ends must list a link, which shows up a missing row and any other kind of file.
  explicit NumberedRows(AdjacencyRows all) : rows(withoutCounts(all)) {
    checkSizeLimits(0, static_cast<double>(rows.size()), 0);
    const auto last = static_cast<std::int64_t>(rows.size());
    for (const TableRow& row : rows) {
      std::vector<std::int32_t>& list = lists.emplace_back();
      for (std::size_t index = 0; index < row.size(); ++index) {
        list.push_back(static_cast<std::int32_t>(
            onLine(row.line, [&] { return parseInteger(row[index], 0, last); })));
        first = list.back() == 0 ? 0 : first;
      }
      std::sort(list.begin(), list.end());
    }
    for (std::int32_t own = first; own < first + last; ++own) {
      onLine(rows[own - first].line, [&] { checkListedBack(own); });
    }
  }

  void checkListedBack(std::int32_t own) const {
    const auto times = [&](std::int32_t lister, std::int32_t listed) {
      const auto [from, to] =
          std::equal_range(lists[lister - first].begin(), lists[lister - first].end(), listed);
      return to - from;
    };
    for (const std::int32_t other : lists[own - first]) {
      if (other == own || other - first == std::ssize(lists) ||
          times(own, other) != times(other, own)) {
        throw InputError(
            "vertex {} lists {}, {}", own, other,
            other == own
                ? "itself"
                : "which does not list it back as many times; list each link at both of its ends");
      }
    }
  }

  AdjacencyRows rows;
  std::int32_t first = 1;
  std::vector<std::vector<std::int32_t>> lists;
};

void addNamedRows(AdjacencyRows rows, VertexGraph& graph) {
  for (const TableRow& row : rows) {
    onLine(row.line, [&] {
      const VertexGraph::Vertex own = graph.named(std::string(row[0]));
      graph.add(own);
      for (std::size_t index = 1; index < row.size(); ++index) {
        graph.addEdge(own, graph.named(std::string(row[index])));
      }
    });
  }
}

void addLists(const NumberedRows& all, VertexGraph& graph) {
  for (std::int32_t own = all.first; own < all.first + std::ssize(all.lists); ++own) {
    onLine(all.rows[own - all.first].line, [&] {
      for (const std::int32_t other : all.lists[own - all.first]) {
        if (other > own) {
          graph.addEdge(graph.named(std::to_string(own)), graph.named(std::to_string(other)));
        }
      }
    });
  }
}

}  // namespace

bool looksLikeAdjacency(AdjacencyRows rows) {
  try {
    return rowsStartWithTheirVertex(rows) || !NumberedRows(rows).lists.empty();
  } catch (const InputError&) {
    return false;
  }
}

NetworkFile readAdjacency(std::string_view text, const ReadSettings& settings) {
  const Table table(std::string(text), {.headingsIn = [](const auto& /*cells*/) { return 0U; }});
  if (table.body().empty()) {
    throw InputError("it holds no rows");
  }
  PlanBuilder builder;
  VertexGraph graph(settings, builder);
  if (rowsStartWithTheirVertex(table.body())) {
    addNamedRows(table.body(), graph);
  } else {
    addLists(withErrorPlace("as an adjacency list, with a row for each vertex",
                            [&] { return NumberedRows(table.body()); }),
             graph);
  }
  return graph.finish();
}

}  // namespace fabricsim
