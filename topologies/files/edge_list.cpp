#include <algorithm>
#include <utility>

#include "fabricsim/topologies/files/adjacency.hpp"
#include "fabricsim/topologies/files/edge_heading.hpp"
#include "fabricsim/topologies/files/graph_golf.hpp"
#include "fabricsim/topologies/files/link_figures.hpp"
#include "fabricsim/topologies/files/other_formats.hpp"
#include "fabricsim/topologies/files/vertex_graph.hpp"

namespace fabricsim {
namespace {

const std::string& cellOr(const EdgeRow& row, std::optional<std::size_t> column,
                          const std::string& otherwise) {
  return column && *column < row.fields.size() ? row.fields[*column] : otherwise;
}

void checkFields(const EdgeRow& row, const Columns& columns) {
  if (row.fields.size() <= std::max(columns.from, columns.to) ||
      row.fields.size() > columns.count) {
    throw InputError(
        "it has {} field{}, where two switches and perhaps a weight are expected; put a name with "
        "spaces in quotes, and name further columns in a header such as source,target,port",
        row.fields.size(), row.fields.size() == 1 ? "" : "s");
  }
  if (const std::string& to = row.fields[columns.to];
      row.fields.size() == 3 && !to.empty() &&
      to.find_first_not_of("-<>=:|") == std::string::npos) {
    throw InputError("'{}' stands where a switch is expected; write a link as '0 1'", to);
  }
  if (const std::string& weight = cellOr(row, columns.weight, row.weight);
      !weight.empty() && cellOr(row, columns.latency, row.latency).empty() &&
      !toReal(replaceAll(weight, ",", "."))) {
    throw InputError("the weight '{}' is not a number; put a name with spaces in quotes", weight);
  }
}

LinkTraits traitsOf(const EdgeRow& row, const Columns& columns, Weights& weights,
                    PlanBuilder& builder) {
  LinkTraits traits;
  if (const std::string& latency = cellOr(row, columns.latency, row.latency); !latency.empty()) {
    takeLatency(latency, traits);
  } else if (const std::string& weight = cellOr(row, columns.weight, row.weight); !weight.empty()) {
    traits.delay = weights.delayFor(weight);
  }
  for (const auto& [column, name] : columns.figures) {
    if (column < row.fields.size() && !row.fields[column].empty() &&
        !takeLinkFigure(name, row.fields[column], traits, builder)) {
      builder.note(
          fmt::format("some values in the column '{}' are ignored; {}", name, linkFigureAdvice));
    }
  }
  for (const auto& [key, value] : row.otherKeys) {
    if (!takeLinkFigure(key, value, traits, builder)) {
      builder.note(fmt::format("the key '{}' is ignored; {}", key, linkFigureAdvice));
    }
  }
  return traits;
}

bool hasWord(const EdgeRow& row, const Columns& columns) {
  return !numberIn(row.fields[columns.from]) || !numberIn(row.fields[columns.to]);
}

/// Rows that have the shape of links, but are far likelier a slip or a list of settings.
void rejectUnlikelyRows(Rows rows, const Columns& columns) {
  const auto isWordy = [&](const EdgeRow& row) { return hasWord(row, columns); };
  if (rows.size() > 2 && std::ranges::count_if(rows, isWordy) == 1) {
    throw InputError(
        "line {}: it has a word or a fraction, and every other line has whole numbers; correct it, "
        "start it with #, or give --file-format edges",
        std::ranges::find_if(rows, isWordy)->line);
  }
  const std::vector<std::string>& first = rows.front().fields;
  const auto isLonger = [](const EdgeRow& row) { return row.fields.size() > 2; };
  const std::int64_t rest = std::ssize(rows) - 1;
  if (!columns.comeFromHeader && rest > 1 && first.size() == 2 &&
      (toInteger(first[0]) == rest || toInteger(first[1]) == rest) &&
      std::ranges::all_of(rows.subspan(1), isLonger)) {
    throw InputError(
        "line {}: it is shorter than all other rows, and looks like their count; start it with #, "
        "or give --file-format adjacency or edges",
        rows.front().line);
  }
  const auto isAssignment = [](const EdgeRow& row) {
    return row.fields[0].find('=', 1) != std::string::npos || row.fields[0].ends_with(':');
  };
  const auto isSetting = [&](const EdgeRow& row) {
    return isAssignment(row) || (!toReal(row.fields[0]) && toReal(row.fields[1]));
  };
  if (columns.comeFromHeader || !std::ranges::all_of(rows, isSetting)) {
    return;
  }
  std::set<std::string_view> names;
  for (const EdgeRow& row : rows) {
    names.insert({row.fields[0], row.fields[1]});
  }
  if (names.size() > rows.size() + 1 || std::ranges::all_of(rows, isAssignment)) {
    throw InputError(
        "line {}: every row looks like a setting and its value; if they are links, give "
        "--file-format edges",
        rows.front().line);
  }
}

/// Rows that are read as links, though they may well be something else.
void noteDoubtfulRows(Rows rows, const Columns& columns, PlanBuilder& builder) {
  const auto decorated = std::ranges::find_if(rows, [&](const EdgeRow& row) {
    return isRunOfNumbers(row.fields[columns.from]) || isRunOfNumbers(row.fields[columns.to]);
  });
  if (decorated != rows.end()) {
    builder.note(fmt::format(
        "line {}: '{}' and '{}' are read as names; if they are numbers, remove the marks round "
        "them",
        decorated->line, decorated->fields[columns.from], decorated->fields[columns.to]));
  }
  const auto marked = std::ranges::find_if_not(rows, &std::string::empty, &EdgeRow::doubt);
  if (marked != rows.end()) {
    builder.note(fmt::format("line {}: {}", marked->line, marked->doubt));
  }
  const EdgeRow& first = rows.front();
  const std::string& from = first.fields[columns.from];
  const std::string& to = first.fields[columns.to];
  const bool countsTheRest = toInteger(to) == std::ssize(rows) - 1 && toInteger(from) > 2;
  const bool standsAlone =
      !numberIn(from) && rowsNaming(rows, from, first) + rowsNaming(rows, to, first) == 0;
  if (rows.size() > 2 && (countsTheRest || standsAlone)) {
    builder.note(
        fmt::format("line {} is read as a link, but may be {}; if so, start it with #", first.line,
                    countsTheRest ? "the counts of switches and links" : "a title or header"));
  }
}

/// Rows of two are what an edge list has, so for them the doubt is only noted.
void rejectAdjacency(Rows rows, PlanBuilder& builder) {
  if (!looksLikeAdjacency(rows)) {
    return;
  }
  const std::string doubt =
      "it looks like an adjacency list, with a row of neighbours for each vertex; give "
      "--file-format adjacency, or --file-format edges if each row is a link";
  if (std::ranges::any_of(rows, [](const EdgeRow& row) { return row.fields.size() != 2; })) {
    throw InputError("{}", doubt);
  }
  // A triangle is the same in both readings.
  if (rows.size() > 3) {
    builder.note("it is read as an edge list, but " + doubt);
  }
}

/// Puts the formats that are read after an InputError from `action`, unless one was asked for.
template <typename Action>
auto orListFormats(bool formatIsOpen, Action action) {
  try {
    return action();
  } catch (const InputError& error) {
    if (!formatIsOpen) {
      throw;
    }
    throw InputError("{}. If it is not meant as an edge list: {}", error.what(), formatsRead);
  }
}

/// A cabling sheet may list a cable from both ends. Its ports tell that from a parallel cable.
std::vector<EdgeRow> distinctCables(Rows rows, const Columns& columns) {
  using End = std::pair<std::string, std::string>;
  std::map<End, End> peers;
  std::vector<EdgeRow> cables;
  const std::string none;
  for (const EdgeRow& row : rows) {
    const End near{row.fields[columns.from], cellOr(row, columns.ports[0], none)};
    const End far{row.fields[columns.to], cellOr(row, columns.ports[1], none)};
    if (!peers.contains(near)) {
      cables.push_back(row);
    }
    for (const auto& [end, peer] : {std::pair(near, far), std::pair(far, near)}) {
      if (!end.second.empty() && peers.try_emplace(end, peer).first->second != peer) {
        throw InputError("line {}: port {} of {} already has another cable", row.line, end.second,
                         end.first);
      }
    }
  }
  return cables;
}

NetworkFile readEdges(Rows rows, const Columns& columns, const ReadSettings& settings,
                      PlanBuilder& builder) {
  // Only where every name is a whole number are "07", "7.0" and "7" the switch 7.
  const bool numbered =
      std::ranges::none_of(rows, [&](const EdgeRow& row) { return hasWord(row, columns); });
  bool respelt = false;
  VertexGraph graph(settings, builder);
  const auto vertexIn = [&](const EdgeRow& row, std::size_t column) {
    const std::string& written = row.fields[column];
    const std::string name = numbered ? std::to_string(*numberIn(written)) : written;
    if (name != written && !std::exchange(respelt, true)) {
      builder.note(fmt::format("line {}: all switches are whole numbers, so '{}' is switch {}",
                               row.line, written, name));
    }
    return graph.named(name);
  };
  Weights weights(settings, builder);
  for (const EdgeRow& row : rows) {
    onLine(row.line, [&] {
      const LinkTraits traits = traitsOf(row, columns, weights, builder);
      const VertexGraph::Vertex from = vertexIn(row, columns.from);
      graph.addEdge(from, vertexIn(row, columns.to), traits);
    });
  }
  noteDoubtfulRows(rows, columns, builder);
  return graph.finish();
}

}  // namespace

NetworkFile readEdgeList(const TextLines& lines, const ReadSettings& settings) {
  std::vector<EdgeRow> all = orListFormats(!settings.format, [&] { return edgeRowsOf(lines); });
  // Files joined end to end repeat their header.
  if (!all.empty() && headerIn(all.front())) {
    std::erase_if(all, [first = all.front()](const EdgeRow& row) {
      return row.line != first.line && row.fields == first.fields;
    });
  }
  Rows rows = all;
  PlanBuilder builder;
  const Columns columns = takeHeading(rows, builder);
  if (rows.empty()) {
    throw InputError("it holds no links; write a line such as '0 1' for each");
  }
  const bool isOpen = !settings.format && !columns.comeFromHeader;
  if (settings.format == FileFormat::Golf || (isOpen && looksLikeGolf(rows))) {
    NetworkFile file = withErrorPlace(
        "as a Graph Golf host-switch list (if it is a plain edge list, give --file-format edges)",
        [&] { return readGolf(rows, builder); });
    if (!settings.hosts.empty()) {
      file.notes.emplace_back(
          "--hosts is ignored, as a Graph Golf list already says which vertices are hosts");
    }
    return file;
  }
  if (isOpen) {
    // Rows of words may have been taken for titles.
    rejectAdjacency(rows.size() < all.size() && looksLikeAdjacency(all) ? Rows(all) : rows,
                    builder);
  }
  orListFormats(isOpen, [&] {
    for (const EdgeRow& row : rows) {
      onLine(row.line, [&] { checkFields(row, columns); });
    }
    if (!settings.format) {
      rejectUnlikelyRows(rows, columns);
    }
  });
  if (columns.ports.empty()) {
    return readEdges(rows, columns, settings, builder);
  }
  ReadSettings cabled = settings;
  cabled.repeatsAreParallel = settings.repeatsAreParallel.value_or(true);
  return readEdges(distinctCables(rows, columns), columns, cabled, builder);
}

}  // namespace fabricsim
