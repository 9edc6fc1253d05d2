#pragma once

#include "fabricsim/topologies/graph/graph_plan.hpp"

namespace fabricsim {

/// How InfiniBand knows the parts of a network: as its file says, and else by numbers that follow
/// from their ids.
struct Addresses {
  /// The most that a subnet can have.
  static constexpr std::uint32_t maxLids = 0xbfff;
  static constexpr int maxPortsOfSwitch = 254;

  struct Rail {
    Address address;
    std::uint64_t adapterGuid;
    int adapterPort;
    std::string description;
    bool hasOwnLid = false;
  };
  struct Switch {
    Address address;
    std::string description;
  };
  /// Of an adapter that is no node.
  struct OtherPort {
    Address address;
    std::string description;
    SwitchId at;
    int switchPort;
  };

  /// The tools show a port that the subnet manager has yet to reach with the LID 0 or 65535.
  static bool isAssigned(std::uint16_t lid) { return lid > 0 && lid <= maxLids; }

  /// Every port gets LIDs that no other has. Where the file does not say how many a port has, it
  /// gets as many as it could have.
  explicit Addresses(const Network& network);

  /// Throws an InputError if no subnet could have these addresses.
  void checkFitsSubnet(const Network& network) const;
  /// Throws an InputError if the network is a real fabric, and these are not its addresses.
  void checkKeepsGuids(const Network& network) const;

  IdVector<SwitchId, Switch> switches;
  IdVector<NodeId, Rail> rails;
  std::vector<OtherPort> otherPorts;
  /// They count from 1.
  IdVector<PortId, int> portNumbers;
  bool hasOwnGuids = false;
  /// The ports that have no LID of their own, in a file with port numbers.
  std::size_t portsWithNewLids = 0;
  /// The highest of any adapter.
  int lmc = 0;
};

}  // namespace fabricsim
