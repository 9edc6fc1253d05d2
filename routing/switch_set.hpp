#pragma once

#include <cstdint>
#include <vector>

#include "fabricsim/base/ids.hpp"

namespace fabricsim {

/// A flat hash set that keeps its memory when cleared, so that a reused packet allocates nothing.
class SwitchSet {
 public:
  bool empty() const { return slots_.empty(); }
  bool contains(SwitchId id) const { return !empty() && slots_[slotFor(id)] == id; }

  void insert(SwitchId id) {
    if (empty() || 2 * std::size_t{size()} >= capacity()) {
      grow();
    }
    SwitchId& slot = slots_[slotFor(id)];
    size() += slot.valid() ? 0 : 1;
    slot = id;
  }

  void clear() { slots_.clear(); }

 private:
  /// The count takes a slot after the others, which keeps a packet small.
  std::uint32_t& size() { return slots_.back().value; }
  std::size_t capacity() const { return slots_.size() - 1; }

  /// The slot that holds `id`, or the free one where it belongs.
  std::size_t slotFor(SwitchId id) const {
    const std::size_t mask = capacity() - 1;
    std::size_t slot = (id.value * std::uint64_t{0x9e3779b97f4a7c15}) >> 40 & mask;
    while (slots_[slot].valid() && slots_[slot] != id) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  void grow();

  std::vector<SwitchId> slots_;
};

}  // namespace fabricsim
