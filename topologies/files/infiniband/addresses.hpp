#pragma once

#include "fabricsim/topologies/graph/graph_plan.hpp"

namespace fabricsim {

/// How InfiniBand knows the parts of a network: as its file says, and else by numbers that follow
/// from their ids.
struct Addresses {
  /// The most that a subnet can have.
  static constexpr std::uint32_t mostLids = 0xbfff;
  static constexpr int mostPortsOfSwitch = 254;

  struct Rail {
    Address address;
    std::uint64_t adapterGuid;
    int adapterPort;
    std::string description;
  };
  struct Switch {
    Address address;
    std::string description;
  };

  explicit Addresses(const Network& network);

  /// Throws an InputError if no subnet could be that large.
  void checkFitsSubnet(const Network& network) const;

  IdVector<SwitchId, Switch> switches;
  IdVector<NodeId, Rail> rails;
  /// They count from 1.
  IdVector<PortId, int> portNumbers;
  bool hasOwnGuids = false;
  bool hasOwnLids = false;
};

}  // namespace fabricsim
