#include "fabricsim/scenarios/studies/export/ibsim_file.hpp"

#include <map>
#include <set>

#include <fmt/format.h>

#include "fabricsim/topologies/files/infiniband/addresses.hpp"
#include "fabricsim/topologies/files/infiniband/link_speeds.hpp"
#include "fabricsim/topologies/files/infiniband/subnet.hpp"

namespace fabricsim {
namespace {

class IbsimWriter {
 public:
  IbsimWriter(const FaultSet& faults, double usualGbps)
      : faults_(faults), network_(faults.network()), addresses_(network_), usualGbps_(usualGbps) {
    addresses_.checkFitsSubnet(network_);
  }

  WrittenNetwork write() {
    for (const PortId port : network_.ports()) {
      if (faults_.open(port)) {
        const SwitchId far = network_.neighbour(port);
        addCable(switchOf(network_.owner(port)), port, "", switchOf(far).id,
                 addresses_.portNumbers[network_.peer(port)], addresses_.switches[far]);
      }
    }
    for (const NodeId rail : network_.rails()) {
      if (!faults_.railCutOff(rail)) {
        addRail(rail);
      }
    }
    std::string text;
    // ibsim's clients attach to the first device, and a subnet manager usually runs on a host.
    for (const auto* devices : {&adapters_, &switches_}) {
      for (const auto& [guid, device] : *devices) {
        text += fmt::format("{}guid={:#x}\n{}\t{} \"{}\"\t\t# {}\n",
                            devices == &adapters_ ? "ca" : "switch", guid,
                            devices == &adapters_ ? "Ca" : "Switch", device.cables.rbegin()->first,
                            device.id, device.comment);
        for (const auto& [port, cable] : device.cables) {
          text += fmt::format("[{}]{}\n", port, cable);
        }
        text += '\n';
      }
    }
    return {text, {losses_.begin(), losses_.end()}};
  }

 private:
  struct Device {
    std::string id;
    std::string comment;
    /// What follows the number of each port.
    std::map<int, std::string> cables;
  };

  std::string quoted(const std::string& description) {
    constexpr std::size_t longestDescription = 63;
    if (description.size() > longestDescription || description.find('"') != std::string::npos) {
      losses_.insert("names with quotes or with more than 63 bytes");
    }
    return '"' + replaceAll(description, "\"", "'") + '"';
  }

  std::string speedAt(PortId port) {
    const LinkTraits link = network_.traits(port);
    const std::string speed =
        infinibandSpeedOf(link.gbps > 0 ? link.gbps : usualGbps_ * link.rate().value());
    if (speed.empty()) {
      losses_.insert("rates that no InfiniBand link has");
    }
    if (link.delay > 0) {
      losses_.insert("the latencies of links");
    }
    return speed.empty() ? "4xEDR" : speed;
  }

  Device& switchOf(SwitchId id) {
    const auto& [address, description] = addresses_.switches[id];
    const auto [entry, isNew] = switches_.try_emplace(address.guid);
    if (isNew) {
      entry->second = {Subnet::idOf(Subnet::Kind::Switch, address.guid),
                       fmt::format("{} base port 0 lid {} lmc {}", quoted(description), address.lid,
                                   address.lmc)};
    }
    return entry->second;
  }

  template <typename Far>
  void addCable(Device& from, PortId port, const std::string& farGuid, const std::string& farId,
                int farPort, const Far& far) {
    from.cables[addresses_.portNumbers[port]] =
        fmt::format("\t\"{}\"[{}]{}\t\t# {} lid {} {}", farId, farPort, farGuid,
                    quoted(far.description), far.address.lid, speedAt(port));
  }

  void addRail(NodeId rail) {
    const Addresses::Rail& own = addresses_.rails[rail];
    const PortId port = network_.portOf(rail);
    const Addresses::Switch& far = addresses_.switches[network_.owner(port)];
    const std::string guid = fmt::format("({:x})", own.address.guid);
    Device& at = switchOf(network_.owner(port));
    Device& adapter = adapters_[own.adapterGuid];
    adapter.id = Subnet::idOf(Subnet::Kind::Adapter, own.adapterGuid);
    adapter.comment = quoted(own.description);
    adapter.cables[own.adapterPort] = fmt::format(
        "{}\t\"{}\"[{}]\t\t# lid {} lmc {} {} lid {} {}", guid, at.id, addresses_.portNumbers[port],
        own.address.lid, own.address.lmc, quoted(far.description), far.address.lid, speedAt(port));
    addCable(at, port, guid, adapter.id, own.adapterPort, own);
  }

  const FaultSet& faults_;
  const Network& network_;
  Addresses addresses_;
  double usualGbps_;
  /// By their GUIDs. A switch without a live cable is in neither.
  std::map<std::uint64_t, Device> adapters_;
  std::map<std::uint64_t, Device> switches_;
  std::set<std::string> losses_;
};

}  // namespace

WrittenNetwork writeIbsim(const FaultSet& faults, double usualGbps) {
  return IbsimWriter(faults, usualGbps).write();
}

}  // namespace fabricsim
