#include "fabricsim/scenarios/studies/latency/load_logs.hpp"

#include <spdlog/spdlog.h>

#include "fabricsim/faults/reachability.hpp"

namespace fabricsim {
namespace {

Row withKey(const Row& key, const Row& fields) {
  Row row = key;
  row.insert(row.end(), fields.begin(), fields.end());
  return row;
}

/// The share of the measurement for which a channel was in use; `link` is its switch's port.
double utilisation(const LoadResult& result, std::size_t channel, const Network& network,
                   PortId link) {
  const auto capacity =
      static_cast<double>(result.totals.measuredCycles * network.traits(link).width);
  return capacity > 0 ? static_cast<double>(result.channels[channel].flits) / capacity : 0;
}

Heat heatOf(const std::string& title, const Network& network, const LoadResult& result) {
  Heat heat{title};
  for (const PortId port : network.ports()) {
    heat.fromPorts.push_back(utilisation(result, port.value, network, port));
  }
  for (const NodeId node : network.nodes()) {
    heat.fromNodes.push_back(
        utilisation(result, network.portCount() + node.value, network, network.portOf(node)));
  }
  return heat;
}

}  // namespace

LoadLogs::LoadLogs(const LoadSettings& settings, FigureWriter& figures)
    : settings_(settings),
      figures_(figures),
      channels_(figures.place().file("-channels.csv")),
      packets_(figures.place().file("-packets.csv")) {}

void LoadLogs::add(std::size_t point, const LoadSummary& summary, std::size_t faultSet,
                   const LoadResult& result) {
  const LoadCase& of = *summary.point().of;
  const Network& network = of.testbed->network;
  const Row key{{"row", point + 1}, {"fault_set", faultSet}};
  if (settings_.countsChannels) {
    addChannels(key, network, result);
  }
  if (settings_.countsChannels && faultSet == 0 && isDrawable(network.topology())) {
    heatMaps_.push_back({point + 1, &of, heatOf(summary.title(), network, result)});
  }
  if (settings_.logsPackets) {
    addPackets(key, of.faultSet(settings_, faultSet), result);
  }
}

void LoadLogs::addChannels(const Row& key, const Network& network, const LoadResult& result) {
  const auto add = [&](std::string_view kind, std::uint32_t from, std::uint32_t to,
                       std::size_t channel, PortId link) {
    channels_.add(
        withKey(key, {{"kind", kind},
                      {"from", from},
                      {"to", to},
                      {"packets", result.channels[channel].packets},
                      {"flits", result.channels[channel].flits},
                      {"utilisation", result.totals.measuredCycles > 0
                                          ? Cell(utilisation(result, channel, network, link))
                                          : Cell()}}));
  };
  for (const PortId port : network.ports()) {
    if (network.neighbour(port).valid()) {
      add("link", network.owner(port).value, network.neighbour(port).value, port.value, port);
    }
  }
  for (const NodeId node : network.nodes()) {
    const PortId port = network.portOf(node);
    add("injection", node.value, network.switchOf(node).value, network.portCount() + node.value,
        port);
    add("ejection", network.switchOf(node).value, node.value, port.value, port);
  }
}

void LoadLogs::addPackets(const Row& key, const FaultSet& faults, const LoadResult& result) {
  const Reachability reachability(faults);
  const auto ifEver = [](Cycle cycle) { return cycle == never ? Cell() : Cell(cycle); };
  for (const PacketRecord& packet : result.packets) {
    const PacketOrder& order = packet.order;
    const bool finished = packet.finishedAt != never;
    const Outcome outcome = packet.delivered
                                ? Outcome::Delivered
                                : reachability.reasonForLoss(order.source, order.destination);
    packets_.add(withKey(
        key, {{"source", order.source.value},
              {"destination", order.destination.value},
              {"flits", order.flits},
              {"created", order.createdAt},
              {"injected", ifEver(packet.injectedAt)},
              {"finished", ifEver(packet.finishedAt)},
              {"outcome", finished ? outcomeName(outcome) : "unfinished"},
              {"hops", finished ? Cell(packet.hops) : Cell()},
              {"latency", packet.delivered ? Cell(packet.finishedAt - order.createdAt) : Cell()}}));
  }
}

void LoadLogs::finish() {
  for (CsvFile* file : {&channels_, &packets_}) {
    if (file->commit()) {
      spdlog::info("wrote {}", file->path().string());
    }
  }
  for (const HeatMap& map : heatMaps_) {
    figures_.write(drawNetwork(map.of->faultSet(settings_, 0), &map.heat),
                   fmt::format("-heat-{}", map.row));
  }
}

}  // namespace fabricsim
