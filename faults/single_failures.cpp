#include "fabricsim/faults/single_failures.hpp"

#include <algorithm>

#include "fabricsim/topologies/structure/breadth_first.hpp"

namespace fabricsim {
namespace {

constexpr int unreachable = Topology::unreachable;

int longestIn(const std::vector<std::uint64_t>& pairsByHops) {
  auto hops = static_cast<int>(pairsByHops.size()) - 1;
  while (hops > 0 && pairsByHops[hops] == 0) {
    --hops;
  }
  return hops;
}

void addEach(std::vector<FailureImpact>& sums, const std::vector<FailureImpact>& more) {
  for (std::size_t part = 0; part < sums.size(); ++part) {
    sums[part].add(more[part]);
  }
}

}  // namespace

void FailureImpact::add(const FailureImpact& other) {
  lostEndpoint += other.lostEndpoint;
  lostPartition += other.lostPartition;
  connected += other.connected;
  lengthened += other.lengthened;
  hopsBefore += other.hopsBefore;
  hopsAdded += other.hopsAdded;
  diameter = std::max(diameter, other.diameter);
}

void FailureImpacts::add(const FailureImpacts& other) {
  none.add(other.none);
  addEach(switches, other.switches);
  addEach(links, other.links);
}

SingleFailures::SingleFailures(const FaultSet& faults)
    : switchCount_(faults.network().switchCount()),
      arcs_(switchCount_ + (faults.network().joinsHosts() ? faults.network().nodeCount() : 0)),
      nodesOn_(arcs_.size()),
      entryLink_(arcs_.size()),
      shadedEntries_(arcs_.size()),
      newHops_(arcs_.size()) {
  const Network& network = faults.network();
  for (std::uint32_t link = 0; link < network.switchLinks().size(); ++link) {
    if (const PortId port = network.switchLinks()[link]; faults.open(port)) {
      arcs_[network.owner(port)].push_back({network.neighbour(port), link});
      arcs_[network.neighbour(port)].push_back({network.owner(port), link});
    }
  }
  const auto vertexOf = [&](NodeId node) {
    return network.joinsHosts() ? SwitchId(switchCount_ + node.value) : network.switchOf(node);
  };
  for (const NodeId rail : network.rails()) {
    if (network.joinsHosts() && !faults.railCutOff(rail)) {
      const auto link = static_cast<std::uint32_t>(network.switchLinks().size() + rail.value);
      arcs_[network.switchOf(rail)].push_back({vertexOf(network.nodeOf(rail)), link});
      arcs_[vertexOf(network.nodeOf(rail))].push_back({network.switchOf(rail), link});
    }
  }
  for (const NodeId node : liveNodes(faults)) {
    if (nodesOn_[vertexOf(node)]++ == 0) {
      sources_.push_back(vertexOf(node));
    }
  }
}

void SingleFailures::addPairsFrom(SwitchId source, FailureImpacts& impacts) {
  source_ = source;
  search();
  const FailureImpact unharmed = inHops(unharmed_);
  impacts.none.add(unharmed);
  std::vector<bool> linkMatters(impacts.links.size());
  for (const SwitchId id : IdRange<SwitchId>(static_cast<std::uint32_t>(arcs_.size()))) {
    if (id == source || hops_[id] == unreachable) {
      if (!isNode(id)) {
        impacts.switches[id].add(id == source ? FailureImpact{unharmed.connected} : unharmed);
      }
      continue;
    }
    findShadow(id);
    if (!isNode(id)) {
      searchShadow(noLink);
      impacts.switches[id].add(impactOnShadow(id, noLink));
    }
    // The only link into a switch has the same shadow as that switch.
    if (entries_[id] == 1) {
      searchShadow(entryLink_[id]);
      impacts.links[entryLink_[id]].add(impactOnShadow(SwitchId(), entryLink_[id]));
      linkMatters[entryLink_[id]] = true;
    }
    for (const SwitchId shaded : shadow_) {
      newHops_[shaded] = hops_[shaded];
    }
  }
  for (std::size_t link = 0; link < linkMatters.size(); ++link) {
    if (!linkMatters[link]) {
      impacts.links[link].add(unharmed);
    }
  }
}

IdVector<SwitchId, FailureImpact> SingleFailures::impactsOfNodeLinks() {
  IdVector<SwitchId, FailureImpact> impacts(arcs_.size());
  for (const SwitchId source : sources_) {
    source_ = source;
    search();
    const std::uint64_t senders = nodesOn_[source];
    for (const SwitchId id : sources_) {
      FailureImpact impact = unharmed_;
      if (id == source) {
        impact.lostEndpoint = unharmed_.connected / senders + senders - 1;
        impact.hopsBefore -= unharmed_.hopsBefore / senders;
        impact.diameter = senders > 1 ? impact.diameter : 0;
      } else if (hops_[id] != unreachable) {
        impact.lostEndpoint = senders;
        impact.hopsBefore -= senders * hops_[id];
        pairsByHops_[hops_[id]] -= senders;
        impact.diameter = longestIn(pairsByHops_);
        pairsByHops_[hops_[id]] += senders;
      }
      impact.connected -= impact.lostEndpoint;
      impacts[id].add(impact);
    }
  }
  return impacts;
}

bool SingleFailures::diesWith(SwitchId id, SwitchId deadSwitch, std::uint32_t link) const {
  return id == deadSwitch || (isNode(id) && std::ranges::all_of(arcs_[id], [&](const Arc& arc) {
                                return arc.to == deadSwitch || arc.link == link;
                              }));
}

FailureImpact SingleFailures::inHops(FailureImpact impact) const {
  if (isNode(source_)) {
    impact.hopsBefore -= nodeLinksInPath * impact.connected;
    impact.diameter = std::max(0, impact.diameter - nodeLinksInPath);
  }
  return impact;
}

std::uint64_t SingleFailures::pairsTo(SwitchId id) const {
  return std::uint64_t{nodesOn_[source_]} * (nodesOn_[id] - (id == source_ ? 1 : 0));
}

void SingleFailures::search() {
  hops_.assign(arcs_.size(), unreachable);
  entries_.assign(arcs_.size(), 0);
  pairsByHops_.clear();
  unharmed_ = {};
  const auto forEachNeighbour = [&](SwitchId from, auto visit) {
    for (const Arc& arc : arcsOnFrom(from)) {
      visit(arc.to);
      if (hops_[arc.to] == hops_[from] + 1) {
        ++entries_[arc.to];
        entryLink_[arc.to] = arc.link;
      }
    }
  };
  for (const SwitchId id : searchBreadthFirst({source_}, hops_, forEachNeighbour)) {
    pairsByHops_.resize(hops_[id] + 1);
    pairsByHops_.back() += pairsTo(id);
    unharmed_.connected += pairsTo(id);
    unharmed_.hopsBefore += pairsTo(id) * hops_[id];
  }
  unharmed_.diameter = longestIn(pairsByHops_);
  newHops_ = hops_;
}

void SingleFailures::findShadow(SwitchId top) {
  shadow_ = {top};
  for (std::size_t next = 0; next < shadow_.size(); ++next) {
    const SwitchId from = shadow_[next];
    for (const Arc& arc : arcsOnFrom(from)) {
      if (hops_[arc.to] == hops_[from] + 1 && ++shadedEntries_[arc.to] == entries_[arc.to]) {
        shadow_.push_back(arc.to);
      }
    }
  }
  for (const SwitchId from : shadow_) {
    for (const Arc& arc : arcs_[from]) {
      shadedEntries_[arc.to] = 0;
    }
  }
}

void SingleFailures::searchShadow(std::uint32_t link) {
  const SwitchId deadSwitch = link == noLink ? shadow_.front() : SwitchId();
  for (const SwitchId id : shadow_) {
    newHops_[id] = unreachable;
  }
  rim_.clear();
  for (const SwitchId id : shadow_) {
    int nearest = unreachable;
    for (const Arc& arc : arcs_[id]) {
      nearest =
          arc.link == link || !forwards(arc.to) ? nearest : std::min(nearest, newHops_[arc.to]);
    }
    if (id != deadSwitch && nearest != unreachable) {
      rim_.push_back({id, nearest + 1});
    }
  }
  // A breadth-first search that the rim's switches join, each at its own distance.
  std::ranges::sort(rim_, std::greater(), &Reached::hops);
  queue_.clear();
  for (std::size_t next = 0; next < queue_.size() || !rim_.empty();) {
    if (!rim_.empty() && (next == queue_.size() || rim_.back().hops < queue_[next].hops)) {
      settle(rim_.back(), deadSwitch);
      rim_.pop_back();
    } else {
      settle(queue_[next++], deadSwitch);
    }
  }
}

void SingleFailures::settle(Reached here, SwitchId deadSwitch) {
  if (newHops_[here.id] != unreachable) {
    return;
  }
  newHops_[here.id] = here.hops;
  for (const Arc& arc : arcsOnFrom(here.id)) {
    if (newHops_[arc.to] == unreachable && arc.to != deadSwitch) {
      queue_.push_back({arc.to, here.hops + 1});
    }
  }
}

FailureImpact SingleFailures::impactOnShadow(SwitchId deadSwitch, std::uint32_t link) {
  FailureImpact impact = unharmed_;
  int longestDetour = 0;
  for (const SwitchId id : shadow_) {
    const std::uint64_t pairs = pairsTo(id);
    pairsByHops_[hops_[id]] -= pairs;
    if (newHops_[id] == unreachable) {
      const bool losesEnd = diesWith(id, deadSwitch, link) || diesWith(source_, deadSwitch, link);
      (losesEnd ? impact.lostEndpoint : impact.lostPartition) += pairs;
      impact.connected -= pairs;
      impact.hopsBefore -= pairs * hops_[id];
    } else if (pairs > 0) {
      impact.lengthened += pairs;
      impact.hopsAdded += pairs * (newHops_[id] - hops_[id]);
      longestDetour = std::max(longestDetour, newHops_[id]);
    }
  }
  impact.diameter = std::max(longestDetour, longestIn(pairsByHops_));
  for (const SwitchId id : shadow_) {
    pairsByHops_[hops_[id]] += pairsTo(id);
  }
  return inHops(impact);
}

}  // namespace fabricsim
