#include "fabricsim/base/rate.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "fabricsim/base/error.hpp"

namespace fabricsim {

/// It takes the convergents of the continued fraction.
Rate Rate::near(double value) {
  constexpr double tolerance = 1e-6;
  if (!std::isfinite(value) || value > maxOfEach || value * maxOfEach < 1) {
    throw InputError("a rate of {:g} flits a cycle is outside the supported range of 1/{} to {}",
                     value, maxOfEach, maxOfEach);
  }
  Rate before{0, 1};
  Rate best{1, 0};
  for (double rest = value;; rest = 1 / (rest - std::floor(rest))) {
    const double flits = std::floor(rest) * best.flits + before.flits;
    const double cycles = std::floor(rest) * best.cycles + before.cycles;
    if (std::max(flits, cycles) > maxOfEach) {
      return best;
    }
    before = std::exchange(best, {static_cast<int>(flits), static_cast<int>(cycles)});
    if (std::abs(best.value() - value) <= tolerance * value) {
      return best;
    }
  }
}

}  // namespace fabricsim
