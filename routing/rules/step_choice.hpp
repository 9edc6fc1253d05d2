#pragma once

#include <algorithm>

#include "fabricsim/routing/router.hpp"

namespace fabricsim {

// Ways to choose among steps that are equally short.

/// Brings a random one to the front.
inline void drawFirst(Steps& steps, RandomStream random) {
  if (steps.size() > 1) {
    std::swap(steps.front(), steps[random.below(static_cast<std::uint32_t>(steps.size()))]);
  }
}

/// A stream that follows from the packet's two nodes and the switch.
inline RandomStream streamOfFlow(RandomStream random, const SwitchView& here,
                                 const RouteState& packet) {
  return random.branch(packet.source.value)
      .branch(packet.destination.value)
      .branch(here.id().value);
}

/// For an adaptive router, all of whose steps are free of deadlock: puts those with the most free
/// credits first, and ends with the step that was the first, as the escape.
inline void rankByCredits(const SwitchView& here, Steps& steps) {
  if (steps.size() < 2) {
    return;
  }
  const Step escape = steps.front();
  const auto queued = [&](const Step& step) { return here.queuedFlits(step.port); };
  // Sorting by insertion keeps the order of ties, and needs no memory.
  for (auto step = steps.begin() + 1; step != steps.end(); ++step) {
    std::rotate(std::ranges::upper_bound(steps.begin(), step, queued(*step), {}, queued), step,
                step + 1);
  }
  steps.push_back(escape);
}

}  // namespace fabricsim
