#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "fabricsim/base/ids.hpp"
#include "fabricsim/base/prefetch.hpp"
#include "fabricsim/topologies/topology.hpp"

namespace fabricsim {

struct LinkTraits {
  /// Cycles; 0 leaves it to the run's link-delay.
  std::uint16_t delay = 0;
  /// Flits per cycle.
  std::uint16_t width = 1;
};

/// An immutable multigraph of switches, indexed by ports. A port leads to another switch, to a
/// node, or nowhere (as at the edge of a mesh).
class Network {
 public:
  explicit Network(std::shared_ptr<const Topology> topology);

  const Topology& topology() const { return *topology_; }

  std::uint32_t nodeCount() const { return static_cast<std::uint32_t>(nodes_.size()); }
  std::uint32_t switchCount() const { return static_cast<std::uint32_t>(firstPort_.size() - 1); }
  std::uint32_t portCount() const { return static_cast<std::uint32_t>(ports_.size()); }
  IdRange<NodeId> nodes() const { return IdRange<NodeId>(nodeCount()); }
  IdRange<SwitchId> switches() const { return IdRange<SwitchId>(switchCount()); }
  IdRange<PortId> ports() const { return IdRange<PortId>(portCount()); }
  /// Each switch-to-switch link once, by its end with the lower id.
  const std::vector<PortId>& switchLinks() const { return switchLinks_; }

  int portCount(SwitchId id) const {
    return static_cast<int>(firstPort_[id.value + 1] - firstPort_[id.value]);
  }
  PortId portId(SwitchId id, Port port) const { return PortId(firstPort_[id.value] + port); }
  Port portNumber(SwitchId id, PortId port) const {
    return static_cast<Port>(port.value - firstPort_[id.value]);
  }

  void prefetchSwitch(SwitchId id) const { prefetch(firstPort_[id.value]); }

  SwitchId owner(PortId port) const { return ports_[port].owner; }
  /// The switch and the port at the far end; none unless the link joins two switches.
  SwitchId neighbour(PortId port) const { return ports_[port].neighbour; }
  PortId peer(PortId port) const { return ports_[port].peer; }
  LinkTraits traits(PortId port) const { return ports_[port].traits; }

  SwitchId switchOf(NodeId node) const { return nodes_[node].owner; }
  PortId portOf(NodeId node) const { return nodes_[node].port; }
  /// Its place when the nodes are counted switch by switch, whatever a file calls them.
  std::uint32_t placeOf(NodeId node) const { return nodes_[node].place; }

  /// A channel has the id of the port that it leaves. Those that leave nodes come after them all.
  PortId channelFrom(NodeId node) const { return PortId(portCount() + node.value); }
  std::uint32_t channelCount() const { return portCount() + nodeCount(); }

  /// The ports of `from` that lead to `to`: several where links run in parallel.
  std::vector<PortId> portsBetween(SwitchId from, SwitchId to) const;

 private:
  friend class Wiring;

  struct PortEnds {
    SwitchId owner;
    SwitchId neighbour;
    PortId peer;
    LinkTraits traits;
  };
  struct Attachment {
    SwitchId owner;
    PortId port;
    std::uint32_t place = 0;
  };

  std::shared_ptr<const Topology> topology_;
  std::vector<std::uint32_t> firstPort_;
  IdVector<PortId, PortEnds> ports_;
  IdVector<NodeId, Attachment> nodes_;
  std::vector<PortId> switchLinks_;
};

/// What a Topology plugs its cables in with. A missing or taken port is a std::logic_error.
class Wiring {
 public:
  void connect(SwitchId from, Port fromPort, SwitchId to, Port toPort, LinkTraits traits = {});
  void attach(NodeId node, SwitchId to, Port port, LinkTraits traits = {});
  /// Lets `adjust` change each link so far. Its second switch is none for a node's link.
  void adjustLinks(const std::function<void(SwitchId, SwitchId, LinkTraits&)>& adjust);

 private:
  friend class Network;

  explicit Wiring(Network& network) : network_(network), taken_(network.portCount()) {}
  PortId take(SwitchId id, Port port, LinkTraits traits);

  Network& network_;
  std::vector<bool> taken_;
};

}  // namespace fabricsim
