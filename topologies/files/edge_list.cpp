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

/// The usual names of columns that a row has.
struct Headings {
  std::optional<std::size_t> from;
  std::optional<std::size_t> to;
  std::optional<std::size_t> weight;
  std::optional<std::size_t> latency;
};

Headings headingsIn(const EdgeRow& row) {
  const auto find = [&](const std::set<std::string>& names) -> std::optional<std::size_t> {
    const auto field = std::ranges::find_if(row.fields, [&](const std::string& text) {
      return names.contains(replaceAll(replaceAll(canonicalName(text), "-", ""), " ", ""));
    });
    return field == row.fields.end() ? std::nullopt : std::optional(field - row.fields.begin());
  };
  return {find({"source", "src", "from", "fromnodeid", "sourceid"}),
          find({"target", "destination", "dest", "dst", "to", "tonodeid", "targetid"}),
          find({"weight", "cost"}),
          find({"latency", "delay", "latencycycles", "latency(cycles)", "delaycycles",
                "delay(cycles)"})};
}

std::optional<Columns> headerIn(const EdgeRow& row) {
  const Headings found = headingsIn(row);
  if (!found.from || !found.to) {
    return std::nullopt;
  }
  return Columns{*found.from, *found.to, found.weight, found.latency, row.fields.size()};
}

std::optional<std::int64_t> numberIn(std::string_view field) {
  return toInteger(field.substr(0, field.size() - (field.ends_with(".0") ? 2 : 0)));
}

bool startsWithNumbers(const EdgeRow& row) {
  return row.fields.size() >= 2 && numberIn(row.fields[0]) && numberIn(row.fields[1]);
}

bool couldBeEdge(const EdgeRow& row) {
  return row.fields.size() == 2 || (row.fields.size() == 3 && toReal(row.fields[2]));
}

/// The rows that have this name, apart from `except` and its copies.
std::ptrdiff_t rowsNaming(Rows rows, const std::string& name, const EdgeRow& except) {
  return std::ranges::count_if(rows, [&](const EdgeRow& row) {
    return std::ranges::count(row.fields, name) > 0 && row.fields != except.fields;
  });
}

/// Below "target,latency", the latencies would be read as switches.
void rejectHalfHeader(const EdgeRow& row, Rows rows) {
  const Headings found = headingsIn(row);
  const std::optional<std::size_t> figure = found.latency ? found.latency : found.weight;
  const bool lacksAnEnd =
      row.fields.size() == 2 || (row.fields.size() == 3 && (found.from || found.to));
  if (figure && lacksAnEnd && rowsNaming(rows, row.fields[*figure], row) == 0) {
    throw InputError(
        "line {}: it looks like a header with the column '{}', but lacks one for the {}; name the "
        "columns as in source,target,latency, or start a title with #",
        row.line, row.fields[*figure], found.from ? "target" : "source");
  }
}

/// Takes titles and a header off the front of the rows, and notes what it only guessed to be one.
Columns takeHeading(Rows& rows, PlanBuilder& builder) {
  constexpr std::size_t mostTitleRows = 5;
  const Rows top = rows.first(std::min(rows.size(), mostTitleRows + 1));
  for (auto row = top.begin(); row != top.end() && !startsWithNumbers(*row); ++row) {
    const std::optional<Columns> columns = headerIn(*row);
    // Switches may be called "src" and "dst", but then other rows name them too.
    if (columns && rowsNaming(rows, row->fields[columns->from], *row) == 0) {
      for (std::size_t index = 0; index < row->fields.size(); ++index) {
        if (index != columns->from && index != columns->to && index != columns->weight &&
            index != columns->latency) {
          builder.note(
              fmt::format("line {}: the column '{}' is ignored; one named 'latency' gives cycles",
                          row->line, row->fields[index]));
        }
      }
      if (std::any_of(top.begin(), row, couldBeEdge)) {
        builder.note(
            fmt::format("what stands above the header on line {} is read as a title", row->line));
      }
      rows = rows.subspan(row - top.begin() + 1);
      return *columns;
    }
  }
  const auto numbers = std::ranges::find_if(top, startsWithNumbers);
  std::for_each(top.begin(), numbers, [&](const EdgeRow& row) { rejectHalfHeader(row, rows); });
  // Words above rows of nothing but numbers are no edge either.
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
  if (const std::string& to = row.fields[columns.to];
      row.fields.size() == 3 && !to.empty() &&
      to.find_first_not_of("-<>=:|") == std::string::npos) {
    throw InputError("'{}' stands where a switch is expected; write a link as '0 1'", to);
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
  // "007", "7.0" and "7" are one switch.
  const auto switchIn = [&](std::size_t column) {
    const std::optional<std::int64_t> number = numberIn(row.fields[column]);
    return builder.switchNamed(number ? std::to_string(*number) : row.fields[column]);
  };
  const SwitchId from = switchIn(columns.from);
  builder.addLink(from, switchIn(columns.to), traits);
}

/// A lone word among numbers is far likelier a slip than a name.
void rejectStrayWord(Rows rows, const Columns& columns) {
  const auto hasWord = [&](const EdgeRow& row) {
    return !numberIn(row.fields[columns.from]) || !numberIn(row.fields[columns.to]);
  };
  if (rows.size() > 2 && std::ranges::count_if(rows, hasWord) == 1) {
    throw InputError(
        "line {}: it has a word or a fraction, and every other line has whole numbers; correct it, "
        "or start it with #",
        std::ranges::find_if(rows, hasWord)->line);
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

}  // namespace

NetworkFile readEdgeList(const TextLines& lines, const ReadSettings& settings) {
  std::vector<EdgeRow> all = edgeRowsOf(lines);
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
  noteDoubtfulRows(rows, columns, builder);
  builder.addNodeToEachSwitch();
  return builder.finish(builder.chooseRepeats(settings));
}

}  // namespace fabricsim
