#pragma once

#include <cstddef>
#include <cstdint>

#include "fabricsim/base/value_kinds.hpp"

namespace fabricsim {

/// One of the parts into which a run is cut, for several machines.
struct Shard {
  static constexpr std::uint32_t maxCount = 100'000;

  bool operator==(const Shard&) const = default;
  /// Neighbours cost about the same, so the shards take them in turn.
  bool owns(std::size_t number) const { return number % count == index; }

  std::uint32_t index = 0;
  std::uint32_t count = 1;
};

/// Written as "0/4".
ValueKind<Shard> shards();

}  // namespace fabricsim
