#include "fabricsim/topologies/files/adjacency.hpp"

#include <algorithm>
#include <unordered_set>

#include "fabricsim/topologies/files/vertex_graph.hpp"

namespace fabricsim {
namespace {

/// A vertex, and the neighbours whose links it is the first to list.
struct Neighbourhood {
  int line;
  std::string name;
  std::vector<std::string> neighbours;
};

/// networkx gives each vertex one row, and lists an edge in the earlier row of its two.
bool rowsStartWithTheirVertex(Rows rows) {
  std::unordered_set<std::string_view> later;
  bool anyEdge = false;
  for (auto row = rows.rbegin(); row != rows.rend(); ++row) {
    const auto isLater = [&](const std::string& name) { return later.contains(name); };
    if (!std::all_of(row->fields.begin() + 1, row->fields.end(), isLater) ||
        !later.insert(row->fields.front()).second) {
      return false;
    }
    anyEdge = anyEdge || row->fields.size() > 1;
  }
  return anyEdge;
}

/// The first row may give the numbers of vertices and of links, or of the links' ends.
Rows withoutCounts(Rows rows) {
  const std::vector<std::string>& first = rows.front().fields;
  std::int64_t ends = 0;
  for (const EdgeRow& row : rows.subspan(1)) {
    ends += std::ssize(row.fields);
  }
  const bool counts = first.size() == 2 && toInteger(first[0]) == std::ssize(rows) - 1 &&
                      (toInteger(first[1]) == ends / 2 || toInteger(first[1]) == ends);
  return rows.subspan(counts ? 1 : 0);
}

/// Both ends must list a link, which shows up a missing row and any other kind of file.
std::vector<Neighbourhood> byPosition(Rows rows) {
  const bool hasZero = std::ranges::any_of(rows, [](const EdgeRow& row) {
    return std::ranges::any_of(row.fields, [](const auto& field) { return toInteger(field) == 0; });
  });
  const std::int64_t first = hasZero ? 0 : 1;
  std::vector<std::multiset<std::int64_t>> lists;
  for (const EdgeRow& row : rows) {
    lists.emplace_back();
    onLine(row.line, [&] {
      for (const std::string& field : row.fields) {
        lists.back().insert(parseInteger(field, first, first + std::ssize(rows) - 1) - first);
      }
    });
  }
  std::vector<Neighbourhood> vertices;
  for (std::int64_t index = 0; index < std::ssize(lists); ++index) {
    vertices.push_back({rows[index].line, std::to_string(first + index)});
    for (const std::int64_t other : lists[index]) {
      if (other == index || lists[index].count(other) != lists[other].count(index)) {
        throw InputError(
            "line {}: vertex {} lists {}, {}", rows[index].line, first + index, first + other,
            other == index
                ? "itself"
                : "which does not list it back as many times; list each link at both of its ends");
      }
      if (other > index) {
        vertices.back().neighbours.push_back(std::to_string(first + other));
      }
    }
  }
  return vertices;
}

std::vector<Neighbourhood> neighbourhoodsIn(Rows rows) {
  if (rows.empty()) {
    throw InputError("it holds no rows");
  }
  if (!rowsStartWithTheirVertex(rows)) {
    return byPosition(withoutCounts(rows));
  }
  std::vector<Neighbourhood> vertices;
  for (const EdgeRow& row : rows) {
    vertices.push_back({row.line, row.fields[0], {row.fields.begin() + 1, row.fields.end()}});
  }
  return vertices;
}

}  // namespace

bool looksLikeAdjacency(Rows rows) {
  try {
    return !neighbourhoodsIn(rows).empty();
  } catch (const InputError&) {
    return false;
  }
}

NetworkFile readAdjacency(Rows rows, const ReadSettings& settings) {
  PlanBuilder builder;
  VertexGraph graph(settings, builder);
  for (const Neighbourhood& vertex :
       withErrorPlace("as an adjacency list, with a row for each vertex",
                      [&] { return neighbourhoodsIn(rows); })) {
    onLine(vertex.line, [&] {
      graph.add(graph.named(vertex.name));
      for (const std::string& neighbour : vertex.neighbours) {
        graph.addEdge(graph.named(vertex.name), graph.named(neighbour));
      }
    });
  }
  return graph.finish();
}

}  // namespace fabricsim
