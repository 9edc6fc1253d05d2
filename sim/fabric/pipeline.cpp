#include "fabricsim/sim/fabric/pipeline.hpp"

#include <algorithm>

namespace fabricsim {

void Pipeline::declare(OptionSet& options) {
  const OptionSet::Heading heading(options, Option::Section::Wormhole);
  constexpr int mostCycles = 100'000;
  constexpr int mostSpeedup = 64;
  const auto addStage = [&](const char* name, const char* work, std::optional<int>& delay,
                            int least) {
    options.add(name, fmt::format("Cycles {}; else a share of switch-delay", work), delay,
                optionally(cyclesIn(least, mostCycles)));
  };
  addStage("routing-delay", "to route a head", routingDelay, 0);
  addStage("vc-alloc-delay", "to allocate a virtual channel", vcAllocationDelay, 0);
  addStage("switch-alloc-delay", "to allocate the crossbar", switchAllocationDelay, 1);
  addStage("crossbar-delay", "to cross the crossbar", crossbarDelay, 0);
  options.add("credit-delay", "Cycles for a switch to take in a credit", creditDelay,
              cyclesIn(0, mostCycles));

  const auto allocators = oneOf<AllocatorKind>(
      {{"input-first", AllocatorKind::InputFirst}, {"islip", AllocatorKind::OutputFirst}});
  options.add("vc-allocator", "How heads are matched with virtual channels", vcAllocator,
              allocators);
  options.add("switch-allocator", "How the crossbar's inputs are matched with its outputs",
              switchAllocator, allocators);
  options.add("allocator-iterations", "Rounds in which each allocator adds to its matching",
              allocatorIterations, integerIn(1, mostSpeedup));
  options.add("input-speedup", "Crossbar inputs for each port", inputSpeedup,
              integerIn(1, mostSpeedup));
  options.add("output-speedup", "Crossbar outputs for each port", outputSpeedup,
              integerIn(1, mostSpeedup));
  options.add("internal-speedup", "Cycles of a switch in one cycle of the links", internalSpeedup,
              realIn(1, mostSpeedup));
  options.add("wait-for-tail-credit", "Whether a virtual channel is reused only once it is empty",
              waitsForTailCredit, truthValue());
  options.add("hold-switch", "Whether a packet keeps the crossbar while its flits keep coming",
              holdsSwitch, truthValue());
  options.add("pipelined-stages",
              "Whether routing and the crossbar take in flits while busy with others", isPipelined,
              truthValue());
}

StageDelays Pipeline::stages(int switchDelay) const {
  StageDelays delays{0, vcAllocationDelay.value_or(switchDelay >= 3 ? 1 : 0),
                     switchAllocationDelay.value_or(1),
                     crossbarDelay.value_or(switchDelay >= 2 ? 1 : 0)};
  delays.routing = routingDelay.value_or(std::max(0, switchDelay - delays.total()));
  return delays;
}

}  // namespace fabricsim
