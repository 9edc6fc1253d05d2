#include "fabricsim/sim/programs/lattice/tree_numbering.hpp"

#include <cmath>
#include <optional>
#include <tuple>

#include "fabricsim/sim/programs/lattice/layout_search.hpp"

namespace fabricsim {

PhysicalGrid::Digits digitsForTree(const Layout& layout, int arity) {
  Shape block(layout.dimension(), 1);
  // For each node, and in one direction. A block that spans an axis sends nothing along it.
  const auto sitesOut = [&](int axis, std::int64_t length) {
    return length == layout.grid[axis]
               ? 0
               : static_cast<double>(layout.face(axis).sites()) / static_cast<double>(length);
  };
  PhysicalGrid::Digits digits;
  // What the block must still grow by to fill the next subtree.
  std::int64_t room = arity;
  while (block != layout.grid) {
    std::optional<std::tuple<bool, double>> bestScore;
    std::pair<int, std::int64_t> best;
    for (int axis = 0; axis < layout.dimension(); ++axis) {
      for (const std::int64_t prime : primeFactors(layout.grid[axis] / block[axis])) {
        const double saved = sitesOut(axis, block[axis]) - sitesOut(axis, block[axis] * prime);
        if (const std::tuple score(room % prime == 0, saved / std::log(prime));
            !bestScore || score > *bestScore) {
          bestScore = score;
          best = {axis, prime};
        }
      }
    }
    digits.push_back(best);
    block[best.first] *= best.second;
    room = room % best.second == 0 && room > best.second ? room / best.second : arity;
  }
  return digits;
}

}  // namespace fabricsim
