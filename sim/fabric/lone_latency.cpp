// The parts of the latency of a packet that meets no other.

#include <algorithm>
#include <cmath>

#include "fabricsim/sim/fabric/fabric_config.hpp"

namespace fabricsim {

int FabricConfig::headCycles() const {
  return isWormhole() ? static_cast<int>(std::ceil(stages().total() / pipeline.internalSpeedup))
                      : switchDelay;
}

/// A slow link leaves gaps between a worm's flits. Each later switch holds only the head for
/// routing, and so closes some of them.
Cycle FabricConfig::tailCycles(int flits, std::span<const Rate> rates) const {
  if (!isWormhole()) {
    return std::ranges::min(rates, std::less<>()).cyclesFor(flits);
  }
  const auto closedInSwitch =
      static_cast<Cycle>((stages().routing + stages().vcAllocation) / pipeline.internalSpeedup);
  // Up to the start of the last flit, and from there to its end.
  Cycle starts = 0;
  Cycle trailing = 0;
  Cycle withoutGaps = 0;
  for (const Rate rate : rates) {
    const Cycle own = Cycle{flits - 1} * rate.cycles / rate.flits + 1;
    starts = std::max({starts - closedInSwitch, withoutGaps, own});
    trailing = std::max(trailing, rate.cyclesFor(flits) - own);
    withoutGaps = std::max(withoutGaps, Rate{rate.mostInCycle()}.cyclesFor(flits));
  }
  return starts + trailing;
}

/// After each bufferful of flits, the next one waits for a credit to go round one link's loop. The
/// tail is as late as the slowest chain of such waits: the head goes on to some link, and the wait
/// passes back from there, link by link, to the one whose loop then repeats. The time that the head
/// spends on routing further on is hidden.
Cycle FabricConfig::creditStalls(int flits, std::span<const int> linkDelays, Rate rate) const {
  const Cycle waits = (flits - 1) / bufferFlits;
  if (!isWormhole() || waits == 0) {
    return 0;
  }
  const StageDelays delays = stages();
  const auto inCycles = [&](int steps) {
    return static_cast<Cycle>(steps / pipeline.internalSpeedup);
  };
  const Cycle bufferful = rate.cyclesFor(bufferFlits) * delays.switchAllocation;
  const auto lostIn = [&](Cycle link) {
    const Cycle sender =
        link == 0 ? 0
                  : inCycles(delays.switchAllocation - 1 + delays.crossbar) + pipeline.creditDelay;
    const Cycle receiver =
        link + 1 == std::ssize(linkDelays) ? 0 : inCycles(delays.switchAllocation - 1);
    return 2 * (Cycle{linkDelays[link]} + 1) + sender + receiver - bufferful;
  };

  Cycle stalls = 0;
  for (Cycle last = 0; last < std::ssize(linkDelays); ++last) {
    const Cycle switchesBeyond = std::max<Cycle>(0, std::ssize(linkDelays) - 2 - last);
    Cycle lost = -switchesBeyond * inCycles(delays.routing + delays.vcAllocation);
    for (Cycle link = last; link >= 0 && last - link < waits; --link) {
      stalls = std::max(stalls, lost + (waits - (last - link)) * lostIn(link));
      lost += lostIn(link);
    }
  }
  return stalls;
}

}  // namespace fabricsim
