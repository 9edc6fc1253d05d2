#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "fabricsim/base/ids.hpp"

namespace fabricsim {

inline constexpr std::size_t maxSearchesAtOnce = 64;

/// Runs a breadth-first search from each of `starts`, one in each bit of a word, so that a pass
/// over the links serves them all. `forEachNeighbour(id, visit)` defines the graph.
///
/// For each number of hops it calls `onLevel(hops, front, before)`. `front` pairs each switch with
/// the searches that reach it now, and `before` has those that reached a switch in fewer hops.
template <typename ForEachNeighbour, typename OnLevel>
void searchSideBySide(std::span<const SwitchId> starts, std::size_t switchCount,
                      ForEachNeighbour forEachNeighbour, OnLevel onLevel) {
  IdVector<SwitchId, std::uint64_t> before(switchCount);
  IdVector<SwitchId, std::uint64_t> arriving(switchCount);
  // Whether a neighbour is new cannot be predicted, so each is written, and only a new one counted.
  std::vector<SwitchId> next(switchCount + 1);
  std::size_t nextCount = 0;
  const auto arrive = [&](SwitchId id, std::uint64_t searches) {
    searches &= ~before[id];
    next[nextCount] = id;
    nextCount +=
        static_cast<std::size_t>(arriving[id] == 0) & static_cast<std::size_t>(searches != 0);
    arriving[id] |= searches;
  };
  for (std::size_t search = 0; search < starts.size(); ++search) {
    arrive(starts[search], std::uint64_t{1} << search);
  }

  std::vector<std::pair<SwitchId, std::uint64_t>> front;
  for (int hops = 0; nextCount > 0; ++hops) {
    front.clear();
    for (const SwitchId id : std::span(next).first(std::exchange(nextCount, 0))) {
      front.emplace_back(id, std::exchange(arriving[id], 0));
    }
    onLevel(hops, std::as_const(front), std::as_const(before));
    for (const auto& [id, searches] : front) {
      before[id] |= searches;
    }
    for (const auto& reached : front) {
      forEachNeighbour(reached.first, [&](SwitchId to) { arrive(to, reached.second); });
    }
  }
}

}  // namespace fabricsim
