#include "fabricsim/sim/fabric/wormhole/pipeline.hpp"

#include <algorithm>

namespace fabricsim {

void Pipeline::declare(OptionSet& options) {
  const OptionSet::Heading heading(options, Option::Section::Wormhole);
  constexpr int maxCycles = 100'000;
  constexpr int maxSpeedup = 64;
  const auto addStage = [&](const char* name, const char* work, std::optional<int>& delay,
                            int least) {
    options.add(
        name,
        fmt::format("Cycles that a switch takes {}; by default, a part of --switch-delay", work),
        delay, optionally(cyclesIn(least, maxCycles)));
  };
  addStage("routing-delay", "to route a packet's head", routingDelay, 0);
  addStage("vc-alloc-delay", "to give a packet a virtual channel", vcAllocationDelay, 0);
  addStage("switch-alloc-delay", "to allocate its crossbar", switchAllocationDelay, 1);
  addStage("crossbar-delay", "to move a flit across its crossbar", crossbarDelay, 0);
  options.add("credit-delay", "Cycles that a switch takes to process a returned credit",
              creditDelay, cyclesIn(0, maxCycles));

  const auto allocators = oneOf<AllocatorKind>(
      {{"input-first", AllocatorKind::InputFirst}, {"islip", AllocatorKind::OutputFirst}});
  options.add("vc-allocator", "How a switch matches waiting packets with free virtual channels",
              vcAllocator, allocators);
  options.add("switch-allocator", "How the crossbar's inputs are matched with its outputs",
              switchAllocator, allocators);
  options.add("allocator-iterations", "Rounds in which each allocator adds to its matching",
              allocatorIterations, integerIn(1, maxSpeedup));
  options.add("input-speedup", "Number of crossbar inputs for each input port of a switch",
              inputSpeedup, integerIn(1, maxSpeedup));
  options.add("output-speedup", "Number of crossbar outputs for each output port of a switch",
              outputSpeedup, integerIn(1, maxSpeedup));
  options.add("internal-speedup",
              "How many times faster a switch's clock runs than that of the links", internalSpeedup,
              realIn(1, maxSpeedup));
  options.add("wait-for-tail-credit",
              "Whether a virtual channel takes a new packet only once its buffer is empty",
              waitsForTailCredit, truthValue());
  options.add("hold-switch", "Whether a packet keeps the crossbar while its flits keep coming",
              holdsSwitch, truthValue());
  options.add("pipelined-stages",
              "Whether the routing stage and the crossbar accept new flits while they are still "
              "busy with earlier ones",
              isPipelined, truthValue());
}

StageDelays Pipeline::stages(int switchDelay) const {
  StageDelays delays{0, vcAllocationDelay.value_or(switchDelay >= 3 ? 1 : 0),
                     switchAllocationDelay.value_or(1),
                     crossbarDelay.value_or(switchDelay >= 2 ? 1 : 0)};
  delays.routing = routingDelay.value_or(std::max(0, switchDelay - delays.total()));
  return delays;
}

}  // namespace fabricsim
