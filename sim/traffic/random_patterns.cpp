#include "fabricsim/sim/traffic/random_patterns.hpp"

#include <algorithm>
#include <utility>

#include "fabricsim/topologies/families/dragonfly.hpp"

namespace fabricsim {
namespace {

/// Nodes among which a source chooses evenly, leaving itself out.
class Audience {
 public:
  Audience(std::vector<NodeId> members, std::uint32_t nodeCount)
      : members_(std::move(members)),
        positions_(nodeCount, outside),
        isEveryNode_(size() == nodeCount && std::ranges::is_sorted(members_)) {
    for (std::uint32_t position = 0; position < size(); ++position) {
      positions_[members_[position]] = position;
    }
  }

  bool contains(NodeId node) const { return positions_[node] != outside; }
  std::uint32_t sizeFor(NodeId source) const { return size() - (contains(source) ? 1 : 0); }

  NodeId draw(NodeId source, RandomStream& random) const {
    if (isEveryNode_) {
      return NodeId(random.belowExcept(size(), source.value));  // The same, without a cache miss.
    }
    return members_[contains(source) ? random.belowExcept(size(), positions_[source])
                                     : random.below(size())];
  }

  void addFlows(NodeId source, double share, std::vector<Flow>& flows) const {
    for (const NodeId member : members_) {
      if (member != source && share > 0) {
        flows.push_back({member, share / sizeFor(source)});
      }
    }
  }

 private:
  static constexpr std::uint32_t outside = NodeId::none;

  std::uint32_t size() const { return static_cast<std::uint32_t>(members_.size()); }

  std::vector<NodeId> members_;
  IdVector<NodeId, std::uint32_t> positions_;
  bool isEveryNode_;
};

class RandomTraffic final : public Traffic {
 public:
  RandomTraffic(const FaultSet& faults, std::vector<NodeId> hotspots, double hotShare)
      : everyone_(liveNodes(faults), faults.network().nodeCount()),
        hotspots_(std::move(hotspots), faults.network().nodeCount()),
        hotShare_(hotShare) {}

  bool sends(NodeId source) const override {
    return everyone_.contains(source) && everyone_.sizeFor(source) > 0;
  }

  NodeId draw(NodeId source, RandomStream& random) const override {
    const double share = hotShareOf(source);
    return (share > 0 && random.unit() < share ? hotspots_ : everyone_).draw(source, random);
  }

  std::vector<Flow> flowsFrom(NodeId source) const override {
    std::vector<Flow> flows;
    everyone_.addFlows(source, 1 - hotShareOf(source), flows);
    hotspots_.addFlows(source, hotShareOf(source), flows);
    return flows;
  }

  bool isUniform() const override { return hotShare_ == 0; }

 private:
  double hotShareOf(NodeId source) const {
    return hotShare_ > 0 && hotspots_.sizeFor(source) > 0 ? hotShare_ : 0;
  }

  Audience everyone_;
  Audience hotspots_;
  double hotShare_;
};

class GroupShiftTraffic final : public Traffic {
 public:
  GroupShiftTraffic(const FaultSet& faults, const Dragonfly& dragonfly)
      : audiences_(dragonfly.groupCount()), audienceOf_(faults.network().nodeCount()) {
    for (const NodeId node : liveNodes(faults)) {
      const int group = dragonfly.groupOf(faults.network().switchOf(node));
      audiences_[group].push_back(node);
      audienceOf_[node] = &audiences_[(group + 1) % audiences_.size()];
    }
  }

  bool sends(NodeId source) const override {
    return audienceOf_[source] != nullptr && !audienceOf_[source]->empty();
  }

  NodeId draw(NodeId source, RandomStream& random) const override {
    const std::vector<NodeId>& audience = *audienceOf_[source];
    return audience[random.below(static_cast<std::uint32_t>(audience.size()))];
  }

  std::vector<Flow> flowsFrom(NodeId source) const override {
    std::vector<Flow> flows;
    for (const NodeId node : *audienceOf_[source]) {
      flows.push_back({node, 1 / static_cast<double>(audienceOf_[source]->size())});
    }
    return flows;
  }

 private:
  /// The live nodes of each group.
  std::vector<std::vector<NodeId>> audiences_;
  IdVector<NodeId, const std::vector<NodeId>*> audienceOf_;
};

}  // namespace

std::unique_ptr<Traffic> uniformTraffic(const FaultSet& faults) {
  return hotspotTraffic(faults, {}, 0);
}

std::unique_ptr<Traffic> hotspotTraffic(const FaultSet& faults, std::vector<NodeId> hotspots,
                                        double share) {
  std::sort(hotspots.begin(), hotspots.end());
  hotspots.erase(std::unique(hotspots.begin(), hotspots.end()), hotspots.end());
  std::erase_if(hotspots, [&](NodeId node) { return faults.nodeCutOff(node); });
  return std::make_unique<RandomTraffic>(faults, std::move(hotspots), share);
}

std::unique_ptr<Traffic> groupShiftTraffic(const FaultSet& faults) {
  return std::make_unique<GroupShiftTraffic>(faults, *faults.network().topology().as<Dragonfly>());
}

}  // namespace fabricsim
