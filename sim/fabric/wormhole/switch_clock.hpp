#pragma once

#include <cmath>

#include "fabricsim/sim/cycle.hpp"

namespace fabricsim {

/// Converts between the links' cycles and the switches' own, which are called steps. An internal
/// speed-up makes the steps shorter.
class SwitchClock {
 public:
  explicit SwitchClock(double speedup) : stepsInSpan_(std::llround(speedup * span)) {}

  Cycle firstStepOf(Cycle cycle) const {
    return stepsInSpan_ == span ? cycle : cycle * stepsInSpan_ / span;
  }
  Cycle cycleOf(Cycle step) const {
    return stepsInSpan_ == span || step == never ? step : ((step + 1) * span - 1) / stepsInSpan_;
  }

 private:
  /// So a speed-up counts to three decimal places.
  static constexpr Cycle span = 1000;

  Cycle stepsInSpan_;
};

}  // namespace fabricsim
