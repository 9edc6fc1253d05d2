#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include <sys/mman.h>

namespace fabricsim {

/// Reserves room, and asks for large pages in it: an array that is read at random otherwise misses
/// the TLB as often as the cache. It makes no difference to a small one.
template <typename Item>
void reserveInHugePages(std::vector<Item>& items, std::size_t count) {
  constexpr std::size_t hugePage = 2 << 20;
  items.reserve(count);
  void* start = items.data();
  std::size_t room = std::span(items.data(), items.capacity()).size_bytes();
  if (std::align(hugePage, hugePage, start, room) != nullptr) {
    madvise(start, room / hugePage * hugePage, MADV_HUGEPAGE);
  }
}

}  // namespace fabricsim
