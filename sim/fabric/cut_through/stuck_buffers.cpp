
#include <algorithm>
#include <optional>

#include "fabricsim/sim/fabric/cut_through/cut_through_fabric.hpp"

namespace fabricsim {
namespace {

class WaitGraph {
 public:
  explicit WaitGraph(CutThroughFabric& fabric)
      : heads_(fabric.starvedHeads()), waiters_(heads_.size()), stuck_(heads_.size(), true) {
    std::sort(heads_.begin(), heads_.end(), [](const StarvedHead& left, const StarvedHead& right) {
      return left.buffer < right.buffer;
    });
    std::vector<std::size_t> freed;
    for (std::size_t head = 0; head < heads_.size(); ++head) {
      for (const BufferId wanted : heads_[head].wanted) {
        // Credits on their way count as room, and so does the place of a packet still on the
        // link. A deadlock may thus be found a little late, but never wrongly.
        const std::optional<std::size_t> blocker = indexOf(wanted);
        if (blocker &&
            heads_[*blocker].queuedFlits + heads_[head].flits > fabric.config().bufferFlits) {
          waiters_[*blocker].push_back(head);
        } else {
          freed.push_back(head);
        }
      }
    }
    release(std::move(freed));
  }

  std::vector<BufferId> cycle() const {
    const auto first = std::find(stuck_.begin(), stuck_.end(), true);
    if (first == stuck_.end()) {
      return {};
    }
    const auto next = [&](std::size_t head) { return *indexOf(heads_[head].wanted.front()); };
    auto head = static_cast<std::size_t>(first - stuck_.begin());
    for (std::vector<bool> seen(heads_.size()); !seen[head]; head = next(head)) {
      seen[head] = true;
    }
    std::vector<BufferId> buffers{heads_[head].buffer};
    for (std::size_t other = next(head); other != head; other = next(other)) {
      buffers.push_back(heads_[other].buffer);
    }
    return buffers;
  }

 private:
  std::optional<std::size_t> indexOf(BufferId buffer) const {
    const auto found = std::ranges::lower_bound(heads_, buffer, {}, &StarvedHead::buffer);
    return found != heads_.end() && found->buffer == buffer ? std::optional(found - heads_.begin())
                                                            : std::nullopt;
  }

  /// A head that may yet move may make room for those that wait on it.
  void release(std::vector<std::size_t> freed) {
    while (!freed.empty()) {
      const std::size_t head = freed.back();
      freed.pop_back();
      if (stuck_[head]) {
        stuck_[head] = false;
        freed.insert(freed.end(), waiters_[head].begin(), waiters_[head].end());
      }
    }
  }

  std::vector<StarvedHead> heads_;
  std::vector<std::vector<std::size_t>> waiters_;
  std::vector<bool> stuck_;
};

}  // namespace

/// Finds buffers whose heads all wait for room in buffers of the same set, which therefore never
/// comes.
std::vector<ClassedChannel> CutThroughFabric::findDeadlock() {
  std::vector<ClassedChannel> cycle;
  for (const BufferId buffer : WaitGraph(*this).cycle()) {
    cycle.push_back({channels_[buffer.input].peer, buffer.vc % classCount()});
  }
  std::rotate(cycle.begin(), std::min_element(cycle.begin(), cycle.end()), cycle.end());
  return cycle;
}

}  // namespace fabricsim
