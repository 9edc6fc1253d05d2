#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace fabricsim {

/// Values, each with the share of the observations that are at least as great. `bins` holds pairs
/// of a value and its count, in order of value. A point for each fall of 2% keeps it short, however
/// long the tail.
template <typename Bins>
std::vector<std::pair<std::int64_t, double>> tailOf(const Bins& bins) {
  std::uint64_t left = 0;
  for (const auto& [value, count] : bins) {
    left += count;
  }
  const auto all = static_cast<double>(left);
  std::vector<std::pair<std::int64_t, double>> tail;
  for (const auto& [value, count] : bins) {
    if (const double share = static_cast<double>(left) / all;
        tail.empty() || share <= 0.98 * tail.back().second || left == count) {
      tail.emplace_back(value, share);
    }
    left -= count;
  }
  return tail;
}

}  // namespace fabricsim
