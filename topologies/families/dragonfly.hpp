#pragma once

#include <span>

#include "fabricsim/base/divisor.hpp"
#include "fabricsim/topologies/graph/graph.hpp"

namespace fabricsim {

/// Groups of a fully connected switches, each with p nodes and h global links, which are spread as
/// evenly as they go over the pairs of groups. By default there are a h + 1 groups, so that one
/// link joins every two. Throws an InputError for sizes that give no such network, or past the
/// limits.
GraphPlan dragonflyPlan(std::int64_t p, std::int64_t a, std::int64_t h,
                        std::optional<std::int64_t> groups = {});

/// The network of dragonflyPlan, which knows its groups.
class Dragonfly : public Graph {
 public:
  struct GlobalLink {
    SwitchId from;
    Port port;
    SwitchId to;
  };

  Dragonfly(std::int64_t p, std::int64_t a, std::int64_t h,
            std::optional<std::int64_t> groups = {});

  int groupCount() const { return groupCount_; }
  int groupOf(SwitchId id) const { return static_cast<int>(id.value) / bySwitchesInGroup_; }
  /// At least one, for two different groups.
  std::span<const GlobalLink> linksBetween(int group, int otherGroup) const {
    const std::size_t pair = pairOf(group, otherGroup);
    return {links_.begin() + firstLink_[pair], links_.begin() + firstLink_[pair + 1]};
  }

  /// The one that a source's packets take, so that the sources share them evenly.
  const GlobalLink& linkFor(NodeId source, int group, int otherGroup) const {
    const auto links = linksBetween(group, otherGroup);
    return links[source.value % links.size()];
  }
  /// The next step on the route of one local, one global and one local hop, at most.
  Port minimalPort(NodeId source, SwitchId at, SwitchId target) const {
    const int group = groupOf(at);
    const int other = groupOf(target);
    if (group == other) {
      return localPort(at, target);
    }
    const GlobalLink link =
        hasSingleLinks_ ? startOfOnlyLink(group, other) : linkFor(source, group, other);
    return link.from == at ? link.port : localPort(at, link.from);
  }
  bool isGlobalPort(SwitchId id, Port port) const {
    const Place& place = places_[id];
    return port < place.firstLocalPort ||
           (port >= place.endOfLocalPorts && port < place.firstNodePort);
  }

  int hopsBetween(SwitchId from, SwitchId to) const override;
  double distanceTableBytes() const override {
    return hasSingleLinks_ ? 0 : Graph::distanceTableBytes();
  }
  std::vector<std::string> linkKinds() const override { return {"local", "global"}; }
  std::size_t linkKind(SwitchId from, SwitchId to) const override {
    return groupOf(from) == groupOf(to) ? 0 : 1;
  }
  void arrange(const Network& network, NetworkLayout& layout) const override;

 private:
  struct Place {
    int group;
    /// Where one link joins every two groups, its own lead to these, apart from its own group.
    int firstLinked;
    int lastLinked;
    /// Ports are in the order of the neighbours' ids, so a group's lie side by side.
    Port firstLocalPort;
    Port portOfOwnId;
    Port endOfLocalPorts;
    Port firstNodePort;
  };

  /// portTo without a search, for two switches of one group.
  Port localPort(SwitchId from, SwitchId to) const {
    return places_[from].portOfOwnId + static_cast<Port>(to.value - from.value) -
           (from < to ? 1 : 0);
  }
  /// By formula, as the table of links is too large for the cache.
  GlobalLink startOfOnlyLink(int group, int other) const {
    const int isLater = other > group ? 1 : 0;
    const int place = other - isLater;
    return {SwitchId(group * switchesInGroup_ + place / byGlobalLinks_),
            place % byGlobalLinks_ + isLater * (switchesInGroup_ - 1)};
  }
  std::size_t pairOf(int group, int otherGroup) const {
    return static_cast<std::size_t>(group) * groupCount_ + otherGroup;
  }
  SwitchId gateway(int group, int otherGroup) const {
    return linksBetween(group, otherGroup).front().from;
  }

  int groupCount_;
  bool hasSingleLinks_;
  int switchesInGroup_;
  Divisor bySwitchesInGroup_;
  Divisor byGlobalLinks_;
  IdVector<SwitchId, Place> places_;
  /// Both directions of each, in the order of their pairs of groups.
  std::vector<GlobalLink> links_;
  std::vector<std::uint32_t> firstLink_;
};

}  // namespace fabricsim
