#include "fabricsim/topologies/families/finite_field.hpp"

namespace fabricsim {

std::optional<int> FiniteField::primeOf(int order) {
  for (int prime = 2; prime <= order; ++prime) {
    if (order % prime == 0) {
      while (order % prime == 0) {
        order /= prime;
      }
      return order == 1 ? std::optional(prime) : std::nullopt;
    }
  }
  return std::nullopt;
}

/// Tries each remainder for the power of x that overflows, until the powers of x give every
/// element.
FiniteField::FiniteField(int order) : prime_(primeOf(order).value()), logarithms_(order) {
  const int highestPlace = order / prime_;
  for (int remainder = 1, element = 0; element != 1 || std::ssize(powers_) != order - 1;
       ++remainder) {
    powers_.clear();
    element = 1;
    do {
      logarithms_[element] = static_cast<int>(powers_.size());
      powers_.push_back(element);
      const int overflow = element / highestPlace;
      element = element % highestPlace * prime_;
      for (int times = 0; times < overflow; ++times) {
        element = sum(element, remainder);
      }
    } while (element != 1 && std::ssize(powers_) < order);
  }
}

int FiniteField::sum(int one, int other) const {
  int total = 0;
  for (int place = 1; place < std::ssize(logarithms_); place *= prime_) {
    total += (one / place + other / place) % prime_ * place;
  }
  return total;
}

}  // namespace fabricsim
