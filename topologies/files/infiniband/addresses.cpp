#include "fabricsim/topologies/files/infiniband/addresses.hpp"

#include <algorithm>

#include "fabricsim/topologies/graph/graph.hpp"

namespace fabricsim {
namespace {

constexpr std::uint64_t firstSwitchGuid = 0x20'0000'0000;
constexpr std::uint64_t firstAdapterGuid = 0x10'0000'0000;

void makeUpAddresses(const Network& network, Addresses& made) {
  const Topology& topology = network.topology();
  for (const NodeId rail : network.rails()) {
    const std::uint64_t adapter = firstAdapterGuid + 2 * std::uint64_t{rail.value};
    const std::vector<NodeId> siblings = network.railsOf(network.nodeOf(rail));
    const auto place = std::ranges::find(siblings, rail) - siblings.begin();
    made.rails.push_back({{adapter + 1, static_cast<std::uint16_t>(1 + rail.value)},
                          adapter,
                          1,
                          topology.nameOf(siblings.front()) +
                              (siblings.size() > 1 ? fmt::format(" HCA-{}", place + 1) : "")});
  }
  for (const SwitchId id : network.switches()) {
    made.switches.push_back({{firstSwitchGuid + id.value,
                              static_cast<std::uint16_t>(1 + network.railCount() + id.value)},
                             topology.nameOf(id)});
  }
  for (const PortId port : network.ports()) {
    made.portNumbers.push_back(1 + network.portNumber(network.owner(port), port));
  }
}

/// A file's GUIDs, or its LIDs, count only if all parts have one.
template <typename Number>
bool allHave(const Graph& graph, const Network& network, Number Address::*number) {
  bool have = std::ranges::all_of(graph.plan().switches,
                                  [&](const auto& part) { return part.address.*number != 0; });
  for (const NodeId rail : network.rails()) {
    have = have && graph.cableOf(rail).address.*number != 0;
  }
  return have;
}

void takeAddressesOf(const Graph& graph, const Network& network, Addresses& made) {
  made.hasOwnGuids = allHave(graph, network, &Address::guid);
  made.hasOwnLids = allHave(graph, network, &Address::lid);
  const auto take = [&](const auto& given, auto& part) {
    part.address = {made.hasOwnGuids ? given.address.guid : part.address.guid,
                    made.hasOwnLids ? given.address.lid : part.address.lid,
                    made.hasOwnLids ? given.address.lmc : part.address.lmc};
    part.description = given.remark.empty() ? part.description : given.remark;
  };
  for (const SwitchId id : network.switches()) {
    take(graph.plan().switches[id], made.switches[id]);
  }
  for (const NodeId rail : network.rails()) {
    const GraphPlan::Node& cable = graph.cableOf(rail);
    Addresses::Rail& own = made.rails[rail];
    take(cable, own);
    if (const std::string port = fmt::format("/{}", cable.adapterPort);
        cable.remark.ends_with(port)) {
      own.description.resize(own.description.size() - port.size());
    }
    if (made.hasOwnGuids) {
      own.adapterPort = cable.adapterPort;
      own.adapterGuid =
          cable.adapterGuid != 0 ? cable.adapterGuid : cable.address.guid - cable.adapterPort;
    }
    made.portNumbers[network.portOf(rail)] = cable.switchPort;
  }
  for (std::size_t index = 0; index < network.switchLinks().size(); ++index) {
    const PortId port = network.switchLinks()[index];
    made.portNumbers[port] = graph.plan().links[index].fromPort;
    made.portNumbers[network.peer(port)] = graph.plan().links[index].toPort;
  }
}

}  // namespace

Addresses::Addresses(const Network& network) {
  makeUpAddresses(network, *this);
  // Only InfiniBand's files number their ports.
  if (const auto* graph = network.topology().as<Graph>();
      graph != nullptr && graph->plan().nodes.front().switchPort > 0) {
    takeAddressesOf(*graph, network, *this);
  }
}

void Addresses::checkFitsSubnet(const Network& network) const {
  if (const std::size_t lids = rails.size() + switches.size(); lids > mostLids) {
    throw InputError(
        "{} needs {} LIDs, and an InfiniBand subnet has only {}; choose a smaller network",
        network.topology().name(), lids, mostLids);
  }
  if (const int ports = std::ranges::max(portNumbers); ports > mostPortsOfSwitch) {
    throw InputError(
        "{} has a switch with {} ports, and InfiniBand allows only {}; choose a network with "
        "smaller switches",
        network.topology().name(), ports, mostPortsOfSwitch);
  }
}

}  // namespace fabricsim
