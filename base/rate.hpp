#pragma once

#include <cstdint>

namespace fabricsim {

/// A link carries `flits` in every `cycles`. It is a fraction, so that no error builds up in a run.
struct Rate {
  static constexpr int maxOfEach = 65'535;

  /// The simplest fraction that equals `value` to a part in a million, or else the nearest that
  /// fits. Throws an InputError for a value beyond all of them.
  static Rate near(double value);

  bool operator==(const Rate&) const = default;
  bool operator<(const Rate& other) const {
    return std::int64_t{flits} * other.cycles < std::int64_t{other.flits} * cycles;
  }

  double value() const { return static_cast<double>(flits) / cycles; }
  /// The most flits that can start in one cycle.
  int maxInCycle() const { return (flits + cycles - 1) / cycles; }
  /// The whole cycles for which so many flits hold the link.
  std::int64_t cyclesFor(std::int64_t count) const { return (count * cycles + flits - 1) / flits; }

  int flits = 1;
  int cycles = 1;
};

inline constexpr Rate greatestRate{Rate::maxOfEach};

}  // namespace fabricsim
