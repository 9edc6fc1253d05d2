#pragma once

#include <algorithm>
#include <cstring>
#include <span>

#include "fabricsim/base/random.hpp"

// Bytes that follow from a name, so that whoever receives them can check them.

namespace fabricsim {

inline void fillWithTestData(std::span<std::byte> bytes, RandomStream name) {
  for (std::size_t at = 0; at < bytes.size(); at += sizeof(std::uint64_t)) {
    const std::uint64_t word = name();
    std::memcpy(&bytes[at], &word, std::min(sizeof(word), bytes.size() - at));
  }
}

inline bool holdsTestData(std::span<const std::byte> bytes, RandomStream name) {
  for (std::size_t at = 0; at < bytes.size(); at += sizeof(std::uint64_t)) {
    const std::uint64_t word = name();
    if (std::memcmp(&bytes[at], &word, std::min(sizeof(word), bytes.size() - at)) != 0) {
      return false;
    }
  }
  return true;
}

}  // namespace fabricsim
