#include "fabricsim/routing/analysis/exact_curves.hpp"

#include <algorithm>
#include <cmath>

namespace fabricsim {
namespace {

/// log(n (n-1) ... (n-count+1))
long double logFallingFactorial(std::int64_t n, std::int64_t count) {
  return std::lgamma(static_cast<long double>(n + 1)) -
         std::lgamma(static_cast<long double>(n - count + 1));
}

/// The chance that `alive` given parts are alive and `skipped` given others are dead.
double chanceOfPattern(std::int64_t parts, std::int64_t dead, std::int64_t alive,
                       std::int64_t skipped) {
  if (alive > parts - dead || skipped > dead) {
    return 0;
  }
  return static_cast<double>(std::exp(logFallingFactorial(parts - dead, alive) +
                                      logFallingFactorial(dead, skipped) -
                                      logFallingFactorial(parts, alive + skipped)));
}

/// Element s counts the ways in which a path of the group can skip s dead parts in all.
std::vector<double> waysToSkip(const PathGroup& group) {
  std::vector<double> ways{1};
  for (int hop = 0; hop < group.hopsWithChoice; ++hop) {
    std::vector<double> extended(ways.size() + group.choices - 1);
    for (std::size_t before = 0; before < ways.size(); ++before) {
      for (int skipped = 0; skipped < group.choices; ++skipped) {
        extended[before + skipped] += ways[before];
      }
    }
    ways = std::move(extended);
  }
  return ways;
}

}  // namespace

std::vector<PathGroup> singlePathGroups(const Topology& topology) {
  std::vector<PathGroup> groups;
  for (const std::uint64_t pairs : topology.pairsByHops()) {
    groups.push_back({static_cast<double>(pairs), static_cast<int>(groups.size())});
  }
  return groups;
}

std::vector<PathGroup> treePathGroups(const Tree& tree, int upPortsTried) {
  std::vector<PathGroup> groups = singlePathGroups(tree);
  for (PathGroup& group : groups) {
    // Half of a path climbs. The odd hop of a path between MiKANT's groups is a forced crossing.
    group.hopsWithChoice = group.hops / 2;
    group.choices = std::min(upPortsTried, tree.k());
  }
  return groups;
}

ExactPoint exactPoint(const std::vector<PathGroup>& groups, FaultKind kind, std::uint32_t parts,
                      std::uint32_t dead) {
  double pairs = 0;
  double delivered = 0;
  double lengthSum = 0;
  for (const PathGroup& group : groups) {
    const int alive = kind == FaultKind::Switches ? group.hops + 1 : group.hops;
    const std::vector<double> ways = waysToSkip(group);
    double chance = 0;
    for (std::size_t skipped = 0; skipped < ways.size(); ++skipped) {
      chance +=
          ways[skipped] * chanceOfPattern(parts, dead, alive, static_cast<std::int64_t>(skipped));
    }
    pairs += group.pairs;
    delivered += group.pairs * chance;
    lengthSum += group.pairs * chance * (group.hops + nodeLinksInPath);
  }
  return {delivered / pairs, delivered > 0 ? std::optional(lengthSum / delivered) : std::nullopt};
}

double chanceOfLiveEndpoints(const Topology& topology, std::uint32_t dead) {
  std::vector<PathGroup> groups = singlePathGroups(topology);
  for (PathGroup& group : groups) {
    group.hops = std::min(group.hops, 1);
  }
  return exactPoint(groups, FaultKind::Switches, topology.size().switches, dead).successRatio;
}

}  // namespace fabricsim
