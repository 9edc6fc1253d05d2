#pragma once

#include <cstdint>

namespace fabricsim {

/// Divides by multiplying, which is several times sooner. It is exact for any int that is not
/// negative.
class Divisor {
 public:
  explicit Divisor(int divisor = 1)
      : divisor_(divisor), inverse_((std::uint64_t{1} << shift) / divisor + 1) {}

  friend int operator/(int number, const Divisor& by) {
    __extension__ using Wide = unsigned __int128;
    // Doubled, so that the quotient is the product's upper word.
    const std::uint64_t doubled = 2 * static_cast<std::uint64_t>(number);
    return static_cast<int>(Wide{doubled} * by.inverse_ >> (shift + 1));
  }
  friend int operator%(int number, const Divisor& by) { return number - number / by * by.divisor_; }

 private:
  static constexpr int shift = 63;

  int divisor_;
  std::uint64_t inverse_;
};

}  // namespace fabricsim
