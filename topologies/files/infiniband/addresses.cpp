#include "fabricsim/topologies/files/infiniband/addresses.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <span>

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

/// The name of a part that lacks a GUID or a port number; empty if none does.
std::string partWithoutGuid(const Graph& graph, const Network& network) {
  for (const NodeId rail : network.rails()) {
    if (const GraphPlan::Node& cable = graph.cableOf(rail);
        cable.address.guid == 0 || cable.switchPort == 0) {
      return cable.name;
    }
  }
  for (const GraphPlan::Node& port : graph.plan().otherPorts) {
    if (port.address.guid == 0) {
      return port.name;
    }
  }
  const auto& switches = graph.plan().switches;
  const auto lacking =
      std::ranges::find_if(switches, [](const auto& part) { return part.address.guid == 0; });
  return lacking != switches.end() ? lacking->name : "";
}

/// The LIDs of a subnet that ports have taken.
class LidSpace {
 public:
  /// Tells whether its LIDs were free.
  bool take(const Address& address) {
    if (!isFree(address.lid, address.lid + (1 << address.lmc))) {
      return false;
    }
    std::fill_n(isTaken_.begin() + address.lid, 1 << address.lmc, true);
    return true;
  }

  /// The highest LMC that a port at this LID can have. Its LIDs start at a multiple of their count.
  std::uint8_t roomAt(int lid) const {
    constexpr int maxLmc = 7;
    std::uint8_t lmc = 0;
    while (lmc < maxLmc && lid % (2 << lmc) == 0 && isFree(lid + 1, lid + (2 << lmc))) {
      ++lmc;
    }
    return lmc;
  }

  void widen(Address& address, int lmc) {
    address.lmc = std::min(static_cast<std::uint8_t>(lmc), roomAt(address.lid));
    std::fill_n(isTaken_.begin() + address.lid, 1 << address.lmc, true);
  }

  /// Its LID stays 0 if the subnet is full.
  void assign(Address& address) {
    const int count = 1 << address.lmc;
    for (int& next = tried_.at(address.lmc); next + count < std::ssize(isTaken_);) {
      address.lid = static_cast<std::uint16_t>(next += count);
      if (take(address)) {
        return;
      }
    }
    address.lid = 0;
  }

 private:
  bool isFree(int first, int end) const {
    return first > 0 && end <= std::ssize(isTaken_) &&
           std::find(isTaken_.begin() + first, isTaken_.begin() + end, true) ==
               isTaken_.begin() + end;
  }

  std::vector<bool> isTaken_ = std::vector<bool>(Addresses::maxLids + 1);
  /// For each LMC, the last LID that was tried.
  std::array<int, 8> tried_{};
};

/// Those of the adapters' ports come first.
template <typename Made>
auto addressesIn(Made& made) {
  std::vector<decltype(&made.switches.front().address)> all;
  const auto add = [&](auto& parts) {
    for (auto& part : parts) {
      all.push_back(&part.address);
    }
  };
  add(made.rails);
  add(made.otherPorts);
  add(made.switches);
  return all;
}

/// A subnet has one LMC for all adapters.
int lmcOf(std::span<Address* const> adapters, const LidSpace& space) {
  std::optional<int> stated;
  std::optional<int> possible;
  for (const Address* address : adapters) {
    if (address->isLmcKnown) {
      stated = std::max<int>(address->lmc, stated.value_or(0));
    } else if (address->lid != 0) {
      const int room = space.roomAt(address->lid);
      possible = std::min(room, possible.value_or(room));
    }
  }
  return stated.value_or(possible.value_or(0));
}

void settleLids(Addresses& made) {
  const std::vector<Address*> all = addressesIn(made);
  const std::span adapters(all.begin(), all.size() - made.switches.size());
  LidSpace space;
  for (Address* address : all) {
    address->lid = space.take(*address) ? address->lid : 0;
  }
  for (Addresses::Rail& rail : made.rails) {
    rail.hasOwnLid = rail.address.lid != 0;
  }
  made.lmc = lmcOf(adapters, space);
  for (Address* address : all) {
    if (address->lid != 0 && !address->isLmcKnown) {
      space.widen(*address, made.lmc);
    }
  }
  for (Address* address : adapters) {
    address->lmc = address->lid == 0 ? static_cast<std::uint8_t>(made.lmc) : address->lmc;
  }
  for (Address* address : all) {
    if (address->lid == 0) {
      space.assign(*address);
      ++made.portsWithNewLids;
    }
  }
}

void takeAddressesOf(const Graph& graph, const Network& network, Addresses& made) {
  made.hasOwnGuids = partWithoutGuid(graph, network).empty();
  const auto take = [&](const auto& given, auto& part) {
    const std::uint64_t guid = made.hasOwnGuids ? given.address.guid : part.address.guid;
    part.address = given.address;
    part.address.guid = guid;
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
  for (const GraphPlan::Node& port : graph.plan().otherPorts) {
    const std::uint64_t guid =
        firstAdapterGuid + 2 * (made.rails.size() + made.otherPorts.size()) + 1;
    made.otherPorts.push_back({{guid}, port.name, port.at, port.switchPort});
    take(port, made.otherPorts.back());
  }
  for (std::size_t index = 0; index < network.switchLinks().size(); ++index) {
    const PortId port = network.switchLinks()[index];
    made.portNumbers[port] = graph.plan().links[index].fromPort;
    made.portNumbers[network.peer(port)] = graph.plan().links[index].toPort;
  }
  settleLids(made);
}

}  // namespace

Addresses::Addresses(const Network& network) {
  makeUpAddresses(network, *this);
  // Only InfiniBand's files number their ports.
  if (const auto* graph = network.topology().as<Graph>();
      graph != nullptr && std::ranges::all_of(graph->plan().nodes, [](const GraphPlan::Node& node) {
        return node.switchPort > 0;
      })) {
    takeAddressesOf(*graph, network, *this);
  }
}

void Addresses::checkFitsSubnet(const Network& network) const {
  const std::string name = network.topology().name();
  const std::vector<const Address*> all = addressesIn(*this);
  std::size_t lids = 0;
  std::set<std::uint64_t> guids;
  for (const Address* address : all) {
    lids += std::size_t{1} << address->lmc;
    if (hasOwnGuids && !guids.insert(address->guid).second) {
      throw InputError(
          "two ports of {} have the GUID {:#018x}, so a subnet manager cannot tell them apart; "
          "correct one",
          name, address->guid);
    }
  }
  if (lids > maxLids || std::ranges::count(all, 0, &Address::lid) > 0) {
    throw InputError(
        "{} needs {} LIDs, which do not fit the {} of an InfiniBand subnet; choose a smaller "
        "network",
        name, lids, maxLids);
  }
  int ports = std::ranges::max(portNumbers);
  for (const OtherPort& port : otherPorts) {
    ports = std::max(ports, port.switchPort);
  }
  if (ports > maxPortsOfSwitch) {
    throw InputError(
        "{} has a switch with {} ports, and InfiniBand allows only {}; choose a network with "
        "smaller switches",
        name, ports, maxPortsOfSwitch);
  }
}

void Addresses::checkKeepsGuids(const Network& network) const {
  const auto* graph = network.topology().as<Graph>();
  if (graph == nullptr || hasOwnGuids) {
    return;
  }
  const auto hasGuid = [](const auto& part) { return part.address.guid != 0; };
  if (std::ranges::any_of(graph->plan().switches, hasGuid) ||
      std::ranges::any_of(graph->plan().nodes, hasGuid)) {
    throw InputError(
        "{} has GUIDs, but none for a port of {} on a switch, so its tables would not fit the "
        "fabric; give the whole output of ibnetdiscover with some hosts as nodes, or make the "
        "tables from an export --to ibsim",
        graph->name(), partWithoutGuid(*graph, network));
  }
}

}  // namespace fabricsim
