#include "fabricsim/sim/fabric/cut_through/cut_through_fabric.hpp"
#include "fabricsim/sim/fabric/wait_graph.hpp"

namespace fabricsim {

std::vector<ClassedChannel> CutThroughFabric::findDeadlock() {
  const auto idOf = [&](BufferId buffer) {
    return std::uint64_t{buffer.input.value} * config_.vcs + buffer.vc;
  };
  std::vector<StarvedBuffer> starved;
  for (const StarvedHead& head : starvedHeads()) {
    starved.push_back({idOf(head.buffer),
                       {channels_[head.buffer.input].peer, head.buffer.vc % classCount()},
                       config_.bufferFlits - head.queuedFlits});
    for (const BufferId wanted : head.wanted) {
      starved.back().wishes.push_back({idOf(wanted), head.flits});
    }
  }
  return cycleOfWaits(std::move(starved));
}

}  // namespace fabricsim
