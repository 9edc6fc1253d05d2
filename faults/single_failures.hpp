#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "fabricsim/faults/fault_set.hpp"

namespace fabricsim {

/// What the failure of one more part does to the ordered pairs of nodes that had a path. All are
/// whole numbers, so the shares of different sources add up exactly.
struct FailureImpact {
  void add(const FailureImpact& other);
  std::uint64_t disconnected() const { return lostEndpoint + lostPartition; }

  std::uint64_t lostEndpoint = 0;
  std::uint64_t lostPartition = 0;
  /// The pairs that still have a path, and those of them whose shortest one is longer now.
  std::uint64_t connected = 0;
  std::uint64_t lengthened = 0;
  /// Sums over the pairs that still have a path.
  std::uint64_t hopsBefore = 0;
  std::uint64_t hopsAdded = 0;
  /// Over the same pairs; 0 if there are none.
  int diameter = 0;
};

struct FailureImpacts {
  FailureImpacts() = default;
  explicit FailureImpacts(const Network& network)
      : switches(network.switchCount()),
        links(network.switchLinks().size() + (network.joinsHosts() ? network.railCount() : 0)) {}

  void add(const FailureImpacts& other);

  /// Of no further failure.
  FailureImpact none;
  IdVector<SwitchId, FailureImpact> switches;
  /// In the order of Network::switchLinks(). Where hosts are joined, the rails follow.
  std::vector<FailureImpact> links;
};

/// Tries the failure of each switch and each link on top of some faults.
///
/// It searches once from a source. A part matters to that source only through its shadow: the
/// switches whose every shortest path passes it. Only those are searched again.
///
/// Where hosts are joined, each node is a vertex of the search too, with an id after the switches'.
class SingleFailures {
 public:
  explicit SingleFailures(const FaultSet& faults);

  /// The live vertices that have nodes.
  const std::vector<SwitchId>& sources() const { return sources_; }
  /// Adds the pairs that start on `source`.
  void addPairsFrom(SwitchId source, FailureImpacts& impacts);
  /// Where no hosts are joined: of the link of any one node on each switch.
  IdVector<SwitchId, FailureImpact> impactsOfNodeLinks();

 private:
  static constexpr std::uint32_t noLink = PortId::none;

  struct Arc {
    SwitchId to;
    std::uint32_t link;
  };
  struct Reached {
    SwitchId id;
    int hops;
  };

  bool isNode(SwitchId id) const { return id.value >= switchCount_; }
  /// No node forwards the packets of another.
  bool forwards(SwitchId id) const { return !isNode(id) || id == source_; }
  std::span<const Arc> arcsOnFrom(SwitchId id) const {
    return std::span(arcs_[id]).first(forwards(id) ? arcs_[id].size() : 0);
  }
  /// Whether it is that switch, or a node that hangs on nothing but that switch or link.
  bool diesWith(SwitchId id, SwitchId deadSwitch, std::uint32_t link) const;
  /// Takes the links of nodes out of its hops.
  FailureImpact inHops(FailureImpact impact) const;
  std::uint64_t pairsTo(SwitchId id) const;
  void search();
  void findShadow(SwitchId top);
  /// Finds the shadow's new distances without its top or, if one is given, without `link`.
  void searchShadow(std::uint32_t link);
  void settle(Reached here, SwitchId deadSwitch);
  FailureImpact impactOnShadow(SwitchId deadSwitch, std::uint32_t link);

  std::uint32_t switchCount_;
  IdVector<SwitchId, std::vector<Arc>> arcs_;
  IdVector<SwitchId, std::uint32_t> nodesOn_;
  std::vector<SwitchId> sources_;

  // What is known from the present source.
  SwitchId source_;
  FailureImpact unharmed_;
  std::vector<std::uint64_t> pairsByHops_;
  IdVector<SwitchId, int> hops_;
  /// The links by which shortest paths enter a switch: how many, and one of them.
  IdVector<SwitchId, std::uint32_t> entries_;
  IdVector<SwitchId, std::uint32_t> entryLink_;

  // What is known of the present shadow, which starts with its top.
  std::vector<SwitchId> shadow_;
  IdVector<SwitchId, std::uint32_t> shadedEntries_;
  IdVector<SwitchId, int> newHops_;
  std::vector<Reached> rim_;
  std::vector<Reached> queue_;
};

}  // namespace fabricsim
