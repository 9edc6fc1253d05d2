#include <algorithm>
#include <set>
#include <span>

#include "fabricsim/topologies/files/edge_rows.hpp"
#include "fabricsim/topologies/files/plan_builder.hpp"

namespace fabricsim {
namespace {

using Rows = std::span<const EdgeRow>;

/// Where each value stands in a row.
struct Columns {
  std::size_t from = 0;
  std::size_t to = 1;
  std::optional<std::size_t> weight = 2;
  std::optional<std::size_t> latency;
  std::size_t count = 3;
};

std::optional<Columns> headerIn(const EdgeRow& row) {
  const auto find = [&](const std::set<std::string>& names) -> std::optional<std::size_t> {
    const auto field = std::ranges::find_if(row.fields, [&](const std::string& text) {
      return names.contains(replaceAll(replaceAll(canonicalName(text), "-", ""), " ", ""));
    });
    return field == row.fields.end() ? std::nullopt : std::optional(field - row.fields.begin());
  };
  const auto from = find({"source", "src", "from", "fromnodeid", "sourceid"});
  const auto to = find({"target", "destination", "dest", "dst", "to", "tonodeid", "targetid"});
  if (!from || !to) {
    return std::nullopt;
  }
  return Columns{*from, *to, find({"weight", "cost"}), find({"latency", "delay"}),
                 row.fields.size()};
}

bool startsWithNumbers(const EdgeRow& row) {
  return row.fields.size() >= 2 && toInteger(row.fields[0]) && toInteger(row.fields[1]);
}

bool couldBeEdge(const EdgeRow& row) {
  return row.fields.size() == 2 || (row.fields.size() == 3 && toReal(row.fields[2]));
}

/// Takes titles and a header off the front of the rows, and notes what it only guessed to be one.
Columns takeHeading(Rows& rows, PlanBuilder& builder) {
  constexpr std::size_t mostTitleRows = 5;
  const Rows top = rows.first(std::min(rows.size(), mostTitleRows + 1));
  for (auto row = top.begin(); row != top.end() && !startsWithNumbers(*row); ++row) {
    if (const std::optional<Columns> columns = headerIn(*row)) {
      rows = rows.subspan(row - top.begin() + 1);
      return *columns;
    }
  }
  // Words above rows of nothing but numbers are no edge either.
  const auto numbers = std::ranges::find_if(top, startsWithNumbers);
  const bool numbered = numbers != top.end() && std::all_of(rows.begin() + (numbers - top.begin()),
                                                            rows.end(), startsWithNumbers);
  const auto isTitle = [&](const EdgeRow& row) {
    const bool hasNumber =
        toInteger(row.fields[0]) || (row.fields.size() == 2 && toInteger(row.fields[1]));
    return !hasNumber && (numbered || !couldBeEdge(row));
  };
  for (std::size_t taken = 0; taken < mostTitleRows && rows.size() > 1 && isTitle(rows.front());
       ++taken) {
    builder.note(
        fmt::format("line {} is read as a title or header; start it with # to stop this note",
                    rows.front().line));
    rows = rows.subspan(1);
  }
  return {};
}

bool looksLikeGolf(Rows rows) {
  const auto hasNumbers = [](const EdgeRow& row, std::size_t count) {
    return row.fields.size() == count && startsWithNumbers(row) && toInteger(row.fields.back());
  };
  return rows.size() > 1 && hasNumbers(rows.front(), 3) &&
         std::ranges::all_of(rows.subspan(1),
                             [&](const EdgeRow& row) { return hasNumbers(row, 2); });
}

NetworkFile readGolf(Rows rows, PlanBuilder& builder) {
  std::int64_t hosts = 0;
  std::int64_t vertices = 0;
  onLine(rows.front().line, [&] {
    if (rows.front().fields.size() != 3) {
      throw InputError("a host-switch list starts with the numbers of hosts, switches and ports");
    }
    hosts = parseInteger(rows.front().fields[0], 1, mostNodesOrSwitches);
    vertices = hosts + parseInteger(rows.front().fields[1], 1, mostNodesOrSwitches);
  });
  std::int64_t attached = 0;
  for (const EdgeRow& row : rows.subspan(1)) {
    onLine(row.line, [&] {
      if (row.fields.size() != 2) {
        throw InputError("it has {} fields, and a link has 2", row.fields.size());
      }
      const auto [low, high] = std::minmax({parseInteger(row.fields[0], 0, vertices - 1),
                                            parseInteger(row.fields[1], 0, vertices - 1)});
      if (high < hosts) {
        throw InputError("it joins two hosts, and a host must be on a switch");
      }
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
    throw InputError("line {} announces {} hosts, and {} are on a switch", rows.front().line, hosts,
                     attached);
  }
  for (std::int64_t id = hosts; id < vertices; ++id) {
    builder.switchNamed(std::to_string(id));
  }
  return builder.finish(PlanBuilder::Repeats::Parallel);
}

void readEdge(const EdgeRow& row, const Columns& columns, Weights& weights, PlanBuilder& builder) {
  if (row.fields.size() <= std::max(columns.from, columns.to) ||
      row.fields.size() > columns.count) {
    throw InputError(
        "it has {} fields, where two switches and perhaps a weight are expected; put a name with "
        "spaces in quotes",
        row.fields.size());
  }
  const auto value = [&](std::optional<std::size_t> column, const std::string& otherwise) {
    return column && *column < row.fields.size() ? row.fields[*column] : otherwise;
  };
  LinkTraits traits;
  if (const std::string latency = value(columns.latency, row.latency); !latency.empty()) {
    traits.delay = parseLinkFigure("latency", latency);
  } else if (const std::string weight = value(columns.weight, row.weight); !weight.empty()) {
    if (!toReal(replaceAll(weight, ",", "."))) {
      throw InputError("the weight '{}' is not a number; put a name with spaces in quotes", weight);
    }
    traits.delay = weights.delayFor(weight);
  }
  // "007" and "7" are one switch.
  const auto switchIn = [&](std::size_t column) {
    const std::optional<std::int64_t> number = toInteger(row.fields[column]);
    return builder.switchNamed(number ? std::to_string(*number) : row.fields[column]);
  };
  const SwitchId from = switchIn(columns.from);
  builder.addLink(from, switchIn(columns.to), traits);
}

/// A lone word among numbers is far likelier a slip than a name.
void rejectStrayWord(Rows rows, const Columns& columns) {
  const auto hasWord = [&](const EdgeRow& row) {
    return !toInteger(row.fields[columns.from]) || !toInteger(row.fields[columns.to]);
  };
  if (rows.size() > 2 && std::ranges::count_if(rows, hasWord) == 1) {
    throw InputError(
        "line {}: it has a word or a fraction, and every other line has whole numbers; correct it, "
        "or start it with #",
        std::ranges::find_if(rows, hasWord)->line);
  }
}

PlanBuilder::Repeats repeatsIn(PlanBuilder& builder, const ReadSettings& settings) {
  using Repeats = PlanBuilder::Repeats;
  if (settings.repeatsAreParallel) {
    return *settings.repeatsAreParallel ? Repeats::Parallel : Repeats::Same;
  }
  if (builder.allListedBothWays()) {
    builder.note(
        "every edge is listed in both directions, and each such pair is read as one link; "
        "--repeats parallel makes it two");
    return Repeats::Paired;
  }
  if (builder.anyListedBothWays()) {
    builder.note(
        "some edges are listed in both directions, and are read as parallel links; --repeats same "
        "makes each one link");
  }
  return Repeats::Parallel;
}

}  // namespace

NetworkFile readEdgeList(const TextLines& lines, const ReadSettings& settings) {
  const std::vector<EdgeRow> all = edgeRowsOf(lines);
  Rows rows = all;
  PlanBuilder builder;
  const Columns columns = takeHeading(rows, builder);
  if (rows.empty()) {
    throw InputError("it holds no links; write a line such as '0 1' for each");
  }
  if (settings.format ? settings.format == FileFormat::Golf : looksLikeGolf(rows)) {
    return withErrorPlace(
        "as a Graph Golf host-switch list (if it is none, give --file-format edges)",
        [&] { return readGolf(rows, builder); });
  }
  Weights weights(settings, builder);
  for (const EdgeRow& row : rows) {
    onLine(row.line, [&] { readEdge(row, columns, weights, builder); });
  }
  rejectStrayWord(rows, columns);
  builder.addNodeToEachSwitch();
  return builder.finish(repeatsIn(builder, settings));
}

}  // namespace fabricsim
