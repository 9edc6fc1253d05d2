#pragma once

#include <concepts>
#include <cstdlib>
#include <type_traits>

// The words in which declarations.txt is written. Its code is compiled and linked, but never run.

template <typename Value>
Value&& any() {
  std::abort();
}

template <typename Expected, typename Found>
void is(Found&& /*value*/) {
  static_assert(std::same_as<std::remove_cvref_t<Expected>, std::remove_cvref_t<Found>>);
}

/// Saved trials hold enumerators as their numbers.
template <auto... enumerators>
void inOrder() {
  static_assert([] {
    int number = 0;
    return ((static_cast<int>(enumerators) == number++) && ...);
  }());
}
