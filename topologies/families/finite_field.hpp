#pragma once

#include <optional>
#include <vector>

namespace fabricsim {

/// The field of q elements. An element is a polynomial, written as a number whose digits in the
/// base of q's prime are its coefficients.
class FiniteField {
 public:
  /// The prime of which `order` is a power, if there is one.
  static std::optional<int> primeOf(int order);

  /// The order must be a power of a prime.
  explicit FiniteField(int order);

  int sum(int one, int other) const;
  int product(int one, int other) const {
    return one == 0 || other == 0 ? 0 : power(logarithms_[one] + logarithms_[other]);
  }
  /// Of a primitive element, whose powers are all the elements but 0.
  int power(int exponent) const { return powers_[exponent % powers_.size()]; }

 private:
  int prime_;
  std::vector<int> powers_;
  std::vector<int> logarithms_;
};

}  // namespace fabricsim
