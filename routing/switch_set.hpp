#pragma once

#include <cstdint>
#include <vector>

#include "fabricsim/base/ids.hpp"

namespace fabricsim {

/// A flat hash set that keeps its memory when cleared, so that a reused packet allocates nothing.
class SwitchSet {
 public:
  bool empty() const { return size_ == 0; }
  bool contains(SwitchId id) const { return size_ > 0 && slots_[slotFor(id)] == id; }

  void insert(SwitchId id) {
    if (2 * std::size_t{size_} >= slots_.size()) {
      grow();
    }
    SwitchId& slot = slots_[slotFor(id)];
    size_ += slot.valid() ? 0 : 1;
    slot = id;
  }

  void clear() {
    slots_.clear();
    size_ = 0;
  }

 private:
  /// The slot that holds `id`, or the free one where it belongs.
  std::size_t slotFor(SwitchId id) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = (id.value * std::uint64_t{0x9e3779b97f4a7c15}) >> 40 & mask;
    while (slots_[slot].valid() && slots_[slot] != id) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  void grow();

  std::uint32_t size_ = 0;
  std::vector<SwitchId> slots_;
};

}  // namespace fabricsim
