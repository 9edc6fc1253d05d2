#include <map>

#include <fmt/format.h>

#include "fabricsim/routing/tables/lft_dump.hpp"
#include "fabricsim/routing/tables/tabulation.hpp"

namespace fabricsim {

void writeLftDump(const ForwardingTable& table, const FaultSet& faults,
                  const std::function<void(std::string_view)>& write) {
  const Network& network = faults.network();
  const Addresses addresses(network);
  struct Destination {
    const IdVector<SwitchId, std::uint16_t>* exits;
    /// None for a node.
    SwitchId self;
    std::string comment;
  };
  std::map<int, Destination> byLid;
  const auto add = [&](const auto& part, std::string_view kind, Destination destination) {
    destination.comment =
        fmt::format("# {} portguid {:#018x}: '{}'\n", kind, part.address.guid, part.description);
    for (int offset = 0; offset < 1 << part.address.lmc; ++offset) {
      byLid.emplace(part.address.lid + offset, destination);
    }
  };
  for (const NodeId rail : network.rails()) {
    if (!faults.railCutOff(rail)) {
      add(addresses.rails[rail], "Channel Adapter", {&table[rail]});
    }
  }
  IdVector<SwitchId, IdVector<SwitchId, std::uint16_t>> toSwitches(network.switchCount());
  for (const SwitchId id : network.switches()) {
    if (!faults.switchDead(id)) {
      toSwitches[id] = shortestExits(faults, id);
      add(addresses.switches[id], "Switch", {&toSwitches[id], id});
    }
  }

  for (const SwitchId at : network.switches()) {
    if (faults.switchDead(at)) {
      continue;
    }
    const auto& [address, description] = addresses.switches[at];
    std::string text = fmt::format("Unicast lids [0-{}] of switch Lid {} guid {:#018x} ('{}'):\n",
                                   byLid.rbegin()->first, address.lid, address.guid, description);
    int entries = 0;
    for (const auto& [lid, destination] : byLid) {
      if (const std::uint16_t exit = (*destination.exits)[at];
          exit != noEntry || destination.self == at) {
        fmt::format_to(std::back_inserter(text), "{:#06x} {:03} {}", lid,
                       exit == noEntry ? 0 : addresses.portNumbers[network.portId(at, exit)],
                       destination.comment);
        ++entries;
      }
    }
    write(text + fmt::format("{} lids dumped\n", entries));
  }
}

}  // namespace fabricsim
