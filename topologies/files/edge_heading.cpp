#include "fabricsim/topologies/files/edge_heading.hpp"

#include <algorithm>
#include <set>

#include "fabricsim/topologies/files/link_figures.hpp"

namespace fabricsim {
namespace {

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
  return {find({"source", "src", "from", "fromnodeid", "sourceid", "switcha", "nodea"}),
          find({"target", "destination", "dest", "dst", "to", "tonodeid", "targetid", "switchb",
                "nodeb"}),
          find({"weight", "cost"}),
          find({"latency", "delay", "latencycycles", "latency(cycles)", "delaycycles",
                "delay(cycles)"})};
}

bool couldBeEdge(const EdgeRow& row) {
  return row.fields.size() == 2 ||
         (row.fields.size() == 3 && toReal(replaceAll(row.fields[2], ",", ".")));
}

/// A cabling sheet has two columns of ports. Its ends are the two others, or else the two that
/// are called devices.
std::optional<Columns> cablingHeaderIn(const EdgeRow& row) {
  std::vector<std::size_t> ports;
  std::vector<std::size_t> ends;
  for (std::size_t index = 0; index < row.fields.size(); ++index) {
    const std::string name = canonicalName(row.fields[index]);
    // "port1" may as well be a value.
    if (mentionsAny(name, {"port", "interface"}) &&
        name.find_first_of("0123456789") == std::string::npos) {
      ports.push_back(index);
    } else if (row.fields.size() == 4 || mentionsAny(name, {"switch", "device", "host", "node"})) {
      ends.push_back(index);
    }
  }
  return ports.size() == 2 && ends.size() == 2
             ? std::optional(Columns{.from = ends[0], .to = ends[1], .ports = ports})
             : std::nullopt;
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

void noteIgnoredColumns(const EdgeRow& row, const Columns& columns, PlanBuilder& builder) {
  for (std::size_t index = 0; index < row.fields.size(); ++index) {
    if (index != columns.from && index != columns.to && index != columns.weight &&
        index != columns.latency && std::ranges::count(columns.ports, index) == 0 &&
        !columns.figures.contains(index)) {
      builder.note(fmt::format("line {}: the column '{}' is ignored; {}", row.line,
                               row.fields[index], linkFigureAdvice));
    }
  }
}

}  // namespace

std::optional<Columns> headerIn(const EdgeRow& row) {
  const Headings found = headingsIn(row);
  if (!found.from && !found.to && found.latency == 2 && row.fields.size() == 3) {
    return Columns{0, 1, std::nullopt, 2, 3, true};  // As in "u,v,latency".
  }
  std::map<std::size_t, std::string> figures;
  for (std::size_t index = 0; index < row.fields.size(); ++index) {
    if (namesLinkFigure(row.fields[index])) {
      figures.emplace(index, row.fields[index]);
    }
  }
  if (!found.from && !found.to && figures.contains(2) && row.fields.size() == 3) {
    return Columns{0, 1, std::nullopt, std::nullopt, 3, true, {}, figures};
  }
  std::optional<Columns> ends = cablingHeaderIn(row);
  if (found.from && found.to && (!ends || ends->from != found.from || ends->to != found.to)) {
    ends = Columns{*found.from, *found.to};
  }
  if (!ends) {
    return std::nullopt;
  }
  return Columns{ends->from,        ends->to, found.weight, found.latency,
                 row.fields.size(), true,     ends->ports,  figures};
}

Columns takeHeading(Rows& rows, PlanBuilder& builder) {
  constexpr std::size_t mostTitleRows = 5;
  const Rows top = rows.first(std::min(rows.size(), mostTitleRows + 1));
  for (auto row = top.begin(); row != top.end() && !startsWithNumbers(*row); ++row) {
    const std::optional<Columns> columns = headerIn(*row);
    // Switches may be called "src" and "dst", but then other rows name them too.
    if (columns && rowsNaming(rows, row->fields[columns->from], *row) == 0) {
      noteIgnoredColumns(*row, *columns, builder);
      if (std::any_of(top.begin(), row, couldBeEdge)) {
        builder.note(
            fmt::format("the text above the header on line {} is read as a title", row->line));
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
        numberIn(row.fields[0]) || (row.fields.size() == 2 && numberIn(row.fields[1]));
    return !hasNumber && (numbered || !couldBeEdge(row));
  };
  // Titles stand above a link. Without one, the first row is the one to blame.
  const auto body = std::ranges::find_if_not(top, isTitle);
  if (body != top.end() && (couldBeEdge(*body) || numbered)) {
    for (auto title = top.begin(); title != body; ++title) {
      builder.note(
          fmt::format("line {} is read as a title or header, not as a link; {}", title->line,
                      title->doubt.empty() ? "start it with # to stop this note" : title->doubt));
    }
    rows = rows.subspan(body - top.begin());
  }
  return {};
}

}  // namespace fabricsim
