#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include "fabricsim/base/ids.hpp"

namespace fabricsim {

/// Paths from one switch, each as the ports to take. They share one block of memory, which is
/// kept when the set is cleared.
class PathSet {
 public:
  using Path = std::span<const Port>;

  std::size_t size() const { return extents_.size(); }
  bool empty() const { return extents_.empty(); }
  Path operator[](std::size_t index) const { return pathAt(extents_[index]); }
  std::size_t bytes() const {
    return ports_.size() * sizeof(Port) + extents_.size() * sizeof(Extent);
  }

  void clear() {
    ports_.clear();
    extents_.clear();
  }
  void startPath() { extents_.push_back({static_cast<std::uint32_t>(ports_.size()), 0}); }
  /// Adds hops to the path started last.
  void extend(Port port, int hops = 1) {
    for (int hop = 0; hop < hops; ++hop) {
      ports_.push_back(port);
    }
    extents_.back().hops += hops;
  }

  template <typename Test>
  void removeIf(Test isUnwanted) {
    std::erase_if(extents_, [&](Extent extent) { return isUnwanted(pathAt(extent)); });
  }
  /// Paths of one length stay in the order in which they were added.
  void sortByLength() {
    std::sort(extents_.begin(), extents_.end(), [](Extent one, Extent other) {
      return std::tie(one.hops, one.first) < std::tie(other.hops, other.first);
    });
  }

 private:
  struct Extent {
    std::uint32_t first;
    std::uint32_t hops;
  };

  Path pathAt(Extent extent) const { return {ports_.data() + extent.first, extent.hops}; }

  std::vector<Port> ports_;
  std::vector<Extent> extents_;
};

}  // namespace fabricsim
