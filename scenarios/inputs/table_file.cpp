#include "fabricsim/scenarios/inputs/table_file.hpp"

#include "fabricsim/base/text_file.hpp"
#include "fabricsim/reports/tables/csv.hpp"
#include "fabricsim/routing/tables/lft_dump.hpp"
#include "fabricsim/scenarios/inputs/row_file.hpp"

namespace fabricsim {
namespace {

/// A name, and which of several links it means: "leaf1#2" is the second, and "leaf1" the first.
template <typename Parse>
auto parseNumbered(const std::string& text, Parse parse) {
  try {
    return std::pair(parse(text), std::int64_t{1});
  } catch (const InputError&) {
    const std::size_t mark = text.rfind('#');
    if (mark == std::string::npos) {
      throw;
    }
    return std::pair(parse(text.substr(0, mark)), parseInteger(text.substr(mark + 1), 1, maxPorts));
  }
}

template <typename Item>
std::string numbered(const std::string& name, const std::vector<Item>& all, Item item) {
  return all.size() > 1 ? fmt::format("{}#{}", name, 1 + std::ranges::find(all, item) - all.begin())
                        : name;
}

void readTableRow(const std::vector<std::string>& cells, TableBuilder& builder) {
  const Network& network = builder.network();
  const Topology& topology = network.topology();
  const SwitchId at = switchIn(cells[0], topology);
  const auto [node, railNumber] =
      parseNumbered(cells[1], [&](const std::string& text) { return nodeIn(text, topology); });
  const std::vector<NodeId> rails = network.railsOf(node);
  if (railNumber > std::ssize(rails)) {
    throw InputError("node {} has {} links, so there is no {}", topology.nameOf(node), rails.size(),
                     cells[1]);
  }
  const NodeId rail = rails[railNumber - 1];
  if (cells[2].empty() == cells[3].empty()) {
    throw InputError("a row needs either the next switch or a port");
  }
  if (builder.has(at, rail)) {
    throw InputError("switch {} already has an entry for {}; keep one", cells[0], cells[1]);
  }
  if (!cells[3].empty()) {
    builder.set(
        at, rail,
        builder.portNumbered(at, static_cast<int>(wholeNumber("port", cells[3], 1, maxPorts))));
    return;
  }
  const auto [next, cable] =
      parseNumbered(cells[2], [&](const std::string& text) { return switchIn(text, topology); });
  const std::vector<PortId> ports = network.portsBetween(at, next);
  if (cable > std::ssize(ports)) {
    throw InputError("switch {} has no link to {}, which the row gives as its next hop towards {}",
                     cells[0], cells[2], cells[1]);
  }
  builder.set(at, rail, ports[cable - 1]);
}

TableFile readTableCsv(const std::filesystem::path& path, const Network& network) {
  const RowShape shape{{{.names = {"switch", "at"}},
                        destinationColumn,
                        {.names = {"next", "nextswitch", "nexthop"}},
                        {{"port"}, true}},
                       2};
  TableBuilder builder(network);
  readRows(path, shape, [&](const std::vector<std::string>& cells, int /*line*/) {
    readTableRow(cells, builder);
  });
  for (const NodeId rail : network.rails()) {
    if (!builder.has(network.switchOf(rail), rail)) {
      builder.set(network.switchOf(rail), rail, network.portOf(rail));
    }
  }
  return withErrorPlace(path.string(), [&] { return builder.finish(); });
}

}  // namespace

TableFile readTableFile(const std::filesystem::path& path, const Network& network) {
  if (std::error_code ignored; std::filesystem::is_fifo(path, ignored)) {
    throw InputError("'{}' is a pipe, and tables are read twice; save them in a file",
                     path.string());
  }
  return looksLikeLftDump(startOfText(path)) ? readLftDump(path, network)
                                             : readTableCsv(path, network);
}

void writeTableCsv(const ForwardingTable& table, const FaultSet& faults,
                   const std::function<void(std::string_view)>& write) {
  const Network& network = faults.network();
  const Topology& topology = network.topology();
  write("switch,destination,next\n");
  for (const SwitchId at : network.switches()) {
    std::string text;
    for (const NodeId rail : network.rails()) {
      if (table[rail][at] == noEntry || at == network.switchOf(rail)) {
        continue;
      }
      const PortId exit = network.portId(at, table[rail][at]);
      const NodeId node = network.nodeOf(rail);
      const SwitchId next = network.neighbour(exit);
      text += csvLine(
          {{"switch", topology.nameOf(at)},
           {"destination", numbered(topology.nameOf(node), network.railsOf(node), rail)},
           {"next", numbered(topology.nameOf(next), network.portsBetween(at, next), exit)}});
    }
    write(text);
  }
}

}  // namespace fabricsim
