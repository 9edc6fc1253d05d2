#include <algorithm>

#include "fabricsim/topologies/files/edge_heading.hpp"
#include "fabricsim/topologies/files/graph_golf.hpp"

namespace fabricsim {
namespace {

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
  if (settings.format ? settings.format == FileFormat::Golf
                      : !columns.comeFromHeader && looksLikeGolf(rows)) {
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
