#include "fabricsim/topologies/files/edge_columns.hpp"

#include <set>

#include "fabricsim/base/table/table.hpp"
#include "fabricsim/topologies/files/link_figures.hpp"
#include "fabricsim/topologies/files/readers.hpp"

namespace fabricsim {
namespace {

/// The columns that have their usual names.
EdgeColumns namedColumnsIn(const std::vector<std::string>& cells) {
  const auto find = [&](const std::set<std::string>& names) {
    const auto cell = std::ranges::find_if(
        cells, [&](const std::string& text) { return names.contains(headingKey(text)); });
    return cell == cells.end() ? EdgeColumns::none : cell - cells.begin();
  };
  EdgeColumns columns{find({"source", "src", "from", "fromnodeid", "sourceid", "switcha", "nodea"}),
                      find({"target", "destination", "dest", "dst", "to", "tonodeid", "targetid",
                            "switchb", "nodeb"}),
                      find({"weight", "cost"}),
                      find({"latency", "delay", "latencycycles", "latency(cycles)", "delaycycles",
                            "delay(cycles)"}),
                      cells.size()};
  for (std::size_t index = 0; index < cells.size(); ++index) {
    if (namesLinkFigure(cells[index])) {
      columns.figures.emplace(index, cells[index]);
    }
  }
  return columns;
}

/// A cabling sheet has two columns of ports. Its ends are the two others, or else the two that
/// are called devices.
void findCabling(const std::vector<std::string>& cells, EdgeColumns& columns) {
  std::vector<std::size_t> ports;
  std::vector<std::size_t> ends;
  const bool hasFour = cells.size() - std::ranges::count_if(cells, isIndexHeading) == 4;
  for (std::size_t index = 0; index < cells.size(); ++index) {
    const std::string name = headingKey(cells[index]);
    // "port1" may as well be a value.
    if (mentionsAny(name, {"port", "interface"}) &&
        name.find_first_of("0123456789") == std::string::npos) {
      ports.push_back(index);
    } else if (!isIndexHeading(cells[index]) &&
               (hasFour || mentionsAny(name, {"switch", "device", "host", "node"}))) {
      ends.push_back(index);
    }
  }
  if (ports.size() != 2 || ends.size() != 2) {
    return;
  }
  const bool hasEnds = columns.from != EdgeColumns::none && columns.to != EdgeColumns::none;
  if (!hasEnds || std::minmax(columns.from, columns.to) == std::minmax(ends[0], ends[1])) {
    columns.from = ends[0];
    columns.to = ends[1];
    columns.ports = ports;
  }
}

}  // namespace

std::optional<EdgeColumns> EdgeColumns::ofHeader(const std::vector<std::string>& cells) {
  constexpr std::size_t maxColumns = 1000;
  if (cells.size() > maxColumns) {
    return std::nullopt;
  }
  EdgeColumns columns = namedColumnsIn(cells);
  findCabling(cells, columns);
  // As in "u,v,latency".
  const std::size_t first = !cells.empty() && isIndexHeading(cells[0]) ? 1 : 0;
  if (columns.from == none && columns.to == none && cells.size() == first + 3 &&
      (columns.latency == first + 2 || columns.weight == first + 2 ||
       columns.figures.contains(first + 2))) {
    columns.from = first;
    columns.to = first + 1;
  }
  return columns.from != none && columns.to != none ? std::optional(columns) : std::nullopt;
}

bool EdgeColumns::reads(std::size_t column) const {
  return column == from || column == to || column == weight || column == latency ||
         std::ranges::count(ports, column) > 0 || figures.contains(column);
}

void rejectHalfHeader(const std::vector<std::string>& cells) {
  const EdgeColumns found = namedColumnsIn(cells);
  const std::size_t figure = std::min(found.latency, found.weight);
  const bool hasAnEnd = std::min(found.from, found.to) != EdgeColumns::none;
  if (figure != EdgeColumns::none && (cells.size() == 2 || (cells.size() == 3 && hasAnEnd))) {
    throw InputError(
        "it looks like a header with the column '{}', but lacks one for the {}; name the columns "
        "as in source,target,latency",
        cells[figure], found.from != EdgeColumns::none ? "target" : "source");
  }
}

}  // namespace fabricsim
