#include "fabricsim/topologies/graph/hop_bytes.hpp"

#include <bit>
#include <utility>

namespace fabricsim {

std::vector<HopBytes> hopBytesTo(std::span<const SwitchId> destinations,
                                 const IdVector<SwitchId, std::vector<SwitchId>>& neighbours) {
  struct Searches {
    std::uint64_t reached = 0;
    std::uint64_t arriving = 0;
  };
  std::vector<HopBytes> tables(destinations.size(), HopBytes(neighbours.size(), manyHops));
  IdVector<SwitchId, Searches> searches(neighbours.size());
  std::vector<SwitchId> next;
  const auto arrive = [&](SwitchId id, std::uint64_t bits) {
    Searches& here = searches[id];
    if ((bits &= ~here.reached) != 0) {
      here.reached |= bits;
      if (std::exchange(here.arriving, here.arriving | bits) == 0) {
        next.push_back(id);
      }
    }
  };
  for (std::size_t search = 0; search < destinations.size(); ++search) {
    arrive(destinations[search], std::uint64_t{1} << search);
  }

  std::vector<std::pair<SwitchId, std::uint64_t>> front;
  for (std::uint8_t hops = 0; hops < manyHops && !next.empty(); ++hops) {
    front.clear();
    for (const SwitchId id : next) {
      front.emplace_back(id, std::exchange(searches[id].arriving, 0));
    }
    next.clear();
    for (const auto& [id, bits] : front) {
      for (std::uint64_t left = bits; left != 0; left &= left - 1) {
        tables[std::countr_zero(left)][id] = hops;
      }
      for (const SwitchId neighbour : neighbours[id]) {
        arrive(neighbour, bits);
      }
    }
  }
  return tables;
}

}  // namespace fabricsim
