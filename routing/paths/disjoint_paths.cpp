#include "fabricsim/routing/paths/disjoint_paths.hpp"

#include <algorithm>

#include "fabricsim/topologies/families/grid_paths.hpp"

namespace fabricsim {
namespace {

constexpr std::size_t maxKnownBytes = 128 << 20;
/// What the table and the allocator add to each set.
constexpr std::size_t bytesOfEntry = 128;

}  // namespace

const PathSet& DisjointPaths::between(SwitchId from, SwitchId to) {
  const std::uint64_t pair = std::uint64_t{from.value} << 32 | to.value;
  if (latestPair_ == pair) {
    return latest_;
  }
  if (const auto found = known_.find(pair); found != known_.end()) {
    return found->second;
  }
  latestPair_ = pair;
  const bool needsFlow = !construct(from, to);
  if (needsFlow) {
    (flow_ ? *flow_ : flow_.emplace(faults_))
        .complete(from, to, liveLinksAtWeakerEnd(from, to), latest_);
  }
  latest_.sortByLength();
  if (needsFlow) {
    remember(pair);
  }
  return latest_;
}

bool DisjointPaths::construct(SwitchId from, SwitchId to) {
  latest_.clear();
  if (from == to) {
    if (!faults_.switchDead(from)) {
      latest_.startPath();
    }
    return true;
  }
  const Topology& topology = faults_.network().topology();
  if (!topology.constructDisjointPaths(from, to, latest_) &&
      topology.hopsBetween(from, to) == Topology::unreachable) {
    return true;
  }
  if (faults_.any()) {
    latest_.removeIf([&](PathSet::Path path) { return !survives(from, path); });
  }
  return latest_.size() == liveLinksAtWeakerEnd(from, to);
}

bool DisjointPaths::survives(SwitchId from, PathSet::Path path) const {
  for (const Port port : path) {
    const PortId link = faults_.network().portId(from, port);
    if (!faults_.open(link)) {
      return false;
    }
    from = faults_.network().neighbour(link);
  }
  return true;
}

std::size_t DisjointPaths::liveLinksAtWeakerEnd(SwitchId from, SwitchId to) const {
  const auto liveLinks = [&](SwitchId id) {
    std::size_t links = 0;
    for (Port port = 0; port < faults_.network().portCount(id); ++port) {
      links += faults_.open(faults_.network().portId(id, port)) ? 1 : 0;
    }
    return links;
  };
  return std::min(liveLinks(from), liveLinks(to));
}

void DisjointPaths::remember(std::uint64_t pair) {
  if (knownBytes_ > maxKnownBytes) {
    known_.clear();
    knownBytes_ = 0;
  }
  knownBytes_ += latest_.bytes() + bytesOfEntry;
  known_.emplace(pair, latest_);
}

std::vector<PortId> channelsOn(const Network& network, SwitchId from, PathSet::Path path) {
  std::vector<PortId> channels;
  for (const Port port : path) {
    channels.push_back(network.portId(from, port));
    from = network.neighbour(channels.back());
  }
  return channels;
}

}  // namespace fabricsim
