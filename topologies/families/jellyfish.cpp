#include "fabricsim/topologies/families/jellyfish.hpp"

#include <unordered_set>

#include <boost/pending/disjoint_sets.hpp>

#include "fabricsim/base/error.hpp"
#include "fabricsim/base/random.hpp"

namespace fabricsim {
namespace {

bool isConnected(const GraphPlan& plan) {
  boost::disjoint_sets_with_storage<> sets(plan.switches.size());
  for (const GraphPlan::Link& link : plan.links) {
    sets.union_set(link.from.value, link.to.value);
  }
  return std::ranges::all_of(plan.links, [&](const GraphPlan::Link& link) {
    return sets.find_set(link.from.value) == sets.find_set(0U);
  });
}

/// Lets random pairs of links swap ends, which keeps every degree and in time forgets the start.
void shuffleLinks(std::vector<GraphPlan::Link>& links, RandomStream& random) {
  constexpr std::size_t swapsForEachLink = 10;
  const auto keyOf = [](SwitchId one, SwitchId other) {
    return std::uint64_t{std::min(one, other).value} << 32 | std::max(one, other).value;
  };
  std::unordered_set<std::uint64_t> present;
  for (const GraphPlan::Link& link : links) {
    present.insert(keyOf(link.from, link.to));
  }
  const auto isFree = [&](SwitchId from, SwitchId to) {
    return from != to && !present.contains(keyOf(from, to));
  };
  const auto count = static_cast<std::uint32_t>(links.size());
  for (std::size_t swap = 0; swap < swapsForEachLink * count; ++swap) {
    GraphPlan::Link& one = links[random.below(count)];
    GraphPlan::Link& other = links[random.below(count)];
    if (random.below(2) == 0) {
      std::swap(other.from, other.to);
    }
    if (isFree(one.from, other.to) && isFree(other.from, one.to)) {
      present.erase(keyOf(one.from, one.to));
      present.erase(keyOf(other.from, other.to));
      std::swap(one.to, other.to);
      present.insert({keyOf(one.from, one.to), keyOf(other.from, other.to)});
    }
  }
}

}  // namespace

GraphPlan jellyfishPlan(std::int64_t switches, std::int64_t degree, std::int64_t nodesOnSwitch,
                        std::int64_t seed) {
  if (degree < 3 || degree >= switches || nodesOnSwitch < 1) {
    throw InputError(
        "the links per switch must be at least 3 and fewer than the switches, and a switch needs "
        "at least 1 node");
  }
  if (switches % 2 == 1 && degree % 2 == 1) {
    throw InputError(
        "a link has two ends, so the number of switches or of links per switch must be even");
  }
  const auto real = [](std::int64_t number) { return static_cast<double>(number); };
  checkSizeLimits(real(switches) * real(nodesOnSwitch), real(switches),
                  real(switches) * (real(degree) + real(nodesOnSwitch)));

  GraphPlan plan{fmt::format("jellyfish:{},{},{}{}", switches, degree, nodesOnSwitch,
                             seed != 1 ? fmt::format(",{}", seed) : "")};
  for (std::int64_t id = 0; id < switches; ++id) {
    plan.addSwitch("", nodesOnSwitch);
    for (std::int64_t offset = 1; offset <= degree / 2; ++offset) {
      plan.addLink(id, (id + offset) % switches);
    }
    if (degree % 2 == 1 && id < switches / 2) {
      plan.addLink(id, id + switches / 2);
    }
  }
  RandomStream random = RandomStream(seed).branch("jellyfish");
  do {
    shuffleLinks(plan.links, random);
  } while (!isConnected(plan));
  return plan;
}

}  // namespace fabricsim
