#include "fabricsim/sim/load/backlog_trend.hpp"

#include <cmath>

namespace fabricsim {

double growthScore(std::span<const double> samples) {
  if (samples.size() < 3 || samples.back() <= samples.front()) {
    return 0;
  }
  const auto steps = static_cast<double>(samples.size() - 1);
  const double meanStep = (samples.back() - samples.front()) / steps;
  double squares = 0;
  for (std::size_t index = 1; index < samples.size(); ++index) {
    squares += std::pow(samples[index] - samples[index - 1] - meanStep, 2);
  }
  return meanStep / std::sqrt(squares / (steps - 1) / steps);
}

}  // namespace fabricsim
