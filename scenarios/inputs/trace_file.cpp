#include "fabricsim/scenarios/inputs/trace_file.hpp"

#include <algorithm>

#include "fabricsim/scenarios/inputs/row_file.hpp"

namespace fabricsim {
namespace {

/// Passing over a column of lengths would change the results.
void refuseLengths(const std::string& name) {
  for (const char* word : {"flit", "size", "len", "byte", "bit"}) {
    if (canonicalName(name).find(word) != std::string::npos) {
      throw InputError("unknown column '{}'; give packets' lengths in a column named 'flits'",
                       name);
    }
  }
}

PacketOrder orderOf(const std::vector<std::string>& cells, const Topology& topology,
                    const FabricConfig& config) {
  const auto node = [&](std::string_view name, const std::string& text) {
    return withErrorPlace(name, [&] { return nodeIn(text, topology); });
  };
  PacketOrder order{.createdAt = wholeNumber("cycle", cells[0], 0, lastCycleInFiles),
                    .flits = config.packetFlits};
  order.source = node("source", cells[1]);
  order.destination = node("destination", cells[2]);
  if (!cells[3].empty()) {
    order.flits = static_cast<int>(
        wholeNumber(config.isWormhole() ? "flits" : "flits, which must fit buffer-flits", cells[3],
                    1, config.mostFlits()));
  }
  if (order.flits > config.mostFlits()) {
    throw InputError("it gives no length, and packet-flits {} does not fit buffer-flits {}",
                     order.flits, config.bufferFlits);
  }
  if (order.source == order.destination) {
    throw InputError("node {} sends to itself; a packet needs two different nodes",
                     topology.nameOf(order.source));
  }
  return order;
}

}  // namespace

Trace readTrace(const std::filesystem::path& path, const Topology& topology,
                const FabricConfig& config, const Units& units) {
  const RowShape shape{{{"cycle", "time"},
                        {"source", "src", "from"},
                        {"destination", "dst", "dest", "to"},
                        {"flits"}},
                       3,
                       refuseLengths};
  Trace trace;
  readRows(path, shape, [&](std::vector<std::string> cells, int /*line*/) {
    cells[0] = units.withoutUnits(cells[0], Measure::Cycles, false);
    cells[3] = units.withoutUnits(cells[3], Measure::Flits, false);
    trace.push_back(orderOf(cells, topology, config));
  });
  std::ranges::stable_sort(trace, {}, &PacketOrder::createdAt);
  IdVector<NodeId, std::uint32_t> sent(topology.size().nodes);
  for (PacketOrder& order : trace) {
    order.serial = sent[order.source]++;
  }
  return trace;
}

}  // namespace fabricsim
