#pragma once

#include <cstdint>
#include <limits>
#include <string_view>

namespace fabricsim {

/// A SplitMix64 generator: eight bytes, so that every node of a large network can have its own.
///
/// A stream is named by what it is for, as in RandomStream(seed).branch("faults").branch(trial),
/// so no result depends on the order in which trials run.
class RandomStream {
 public:
  using result_type = std::uint64_t;

  explicit RandomStream(std::uint64_t seed) : state_(mix(seed + increment)) {}

  RandomStream branch(std::uint64_t label) const { return RandomStream(state_ ^ mix(label)); }
  RandomStream branch(std::string_view label) const;

  /// Uniform from 0 up to, but not including, 1.
  double unit() { return static_cast<double>((*this)() >> 11) * 0x1p-53; }
  /// Uniform in 0 ... bound-1.
  std::uint32_t below(std::uint32_t bound);
  /// Uniform in 0 ... bound-1 without `excluded`.
  std::uint32_t belowExcept(std::uint32_t bound, std::uint32_t excluded);

  result_type operator()() { return mix(state_ += increment); }
  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }

 private:
  static constexpr std::uint64_t increment = 0x9e3779b97f4a7c15;

  static constexpr std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  std::uint64_t state_;
};

}  // namespace fabricsim
