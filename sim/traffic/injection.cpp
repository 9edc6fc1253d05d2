#include "fabricsim/sim/traffic/injection.hpp"

#include <algorithm>
#include <cmath>

namespace fabricsim {

ValueKind<InjectionKind> injectionKinds() {
  return oneOf<InjectionKind>(
      {{"bernoulli", InjectionKind::Bernoulli}, {"bursty", InjectionKind::Bursty}});
}

void InjectionSettings::declare(OptionSet& options) {
  options.add("injection", "Whether nodes create packets all the time, or switch on and off", kind,
              injectionKinds());
  options.add("burst-cycles", "Mean length of a burst, in cycles", burstCycles,
              cyclesIn(1, 1'000'000));
  options.add("burst-share", "Share of the time for which a bursty node is on", burstShare,
              share());
}

void InjectionSettings::checkMix(double load, double meanFlits) const {
  constexpr double leastShare = 0.001;
  if (onShare() < leastShare) {
    throw InputError("burst-share {} is too small; the least is {}", onShare(), leastShare);
  }
  if (const double most = std::min(1.0, onShare() * meanFlits); load > most) {
    throw InputError(
        "at load {} a node that is on for {} of the time would need more than a packet a cycle; "
        "keep the loads to {:g}, or raise burst-share to {:g}",
        load, onShare(), most, load / meanFlits);
  }
}

Injection::Injection(const InjectionSettings& settings, double packetsPerCycle, Cycle horizon)
    : horizon_(horizon),
      onShare_(settings.onShare()),
      chance_(packetsPerCycle / onShare_),
      logNoPacket_(std::log1p(-std::min(1.0, chance_))),
      logStaysOn_(std::log1p(-1.0 / settings.burstCycles)),
      // Pauses may be empty, and have the mean that gives the share.
      logStaysOff_(std::log1p(-1 / (1 + settings.burstCycles * (1 / onShare_ - 1)))) {}

Injection::Clock Injection::start(RandomStream random) const {
  Clock clock{random};
  if (onShare_ < 1) {
    // It starts as it would be found at any later time.
    clock.next = clock.random.unit() < onShare_ ? 0 : 1 + drawFailures(logStaysOff_, clock.random);
    clock.burstEnd = clock.next + 1 + drawFailures(logStaysOn_, clock.random);
  }
  return clock;
}

Cycle Injection::nextCreation(Clock& clock, double intensity) const {
  const double logNoPacket =
      intensity == 1 ? logNoPacket_ : std::log1p(-std::min(1.0, chance_ * intensity));
  Cycle cycle = clock.next + drawFailures(logNoPacket, clock.random);
  while (cycle >= clock.burstEnd && cycle < horizon_) {
    const Cycle pause = drawFailures(logStaysOff_, clock.random);
    cycle += pause;
    clock.burstEnd += pause + 1 + drawFailures(logStaysOn_, clock.random);
  }
  clock.next = std::min(cycle + 1, horizon_);
  return cycle < horizon_ ? cycle : never;
}

Cycle Injection::drawFailures(double logFailure, RandomStream& random) const {
  // Boost's geometric distribution takes neither a chance of 0 or 1 nor a cap.
  if (logFailure == 0) {
    return horizon_;
  }
  const double failures = std::log(1 - random.unit()) / logFailure;
  return static_cast<Cycle>(std::min(failures, static_cast<double>(horizon_)));
}

}  // namespace fabricsim
