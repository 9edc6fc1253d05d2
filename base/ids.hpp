#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

namespace fabricsim {

/// An index that cannot be mixed up with an index of another kind. It starts out as "none".
template <typename Tag>
struct Id {
  static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

  constexpr Id() = default;
  constexpr explicit Id(std::uint32_t index) : value(index) {}

  constexpr bool valid() const { return value != none; }
  constexpr bool operator==(const Id&) const = default;
  constexpr std::strong_ordering operator<=>(const Id& other) const {
    return value <=> other.value;
  }

  std::uint32_t value = none;
};

using NodeId = Id<struct NodeTag>;
using SwitchId = Id<struct SwitchTag>;
/// A port among those of all switches. It also names the channel that leaves by that port.
using PortId = Id<struct PortTag>;
/// A port's number on its own switch.
using Port = int;

/// A vector that only ids of one kind can index.
template <typename Index, typename Value>
class IdVector : public std::vector<Value> {
 public:
  using std::vector<Value>::vector;

  Value& operator[](Index id) { return std::vector<Value>::operator[](id.value); }
  const Value& operator[](Index id) const { return std::vector<Value>::operator[](id.value); }
};

/// The ids 0 ... count-1, for range-based loops.
template <typename Index>
class IdRange {
 public:
  struct Iterator {
    Index operator*() const { return Index{position}; }
    void operator++() { ++position; }
    bool operator==(const Iterator&) const = default;

    std::uint32_t position;
  };

  explicit IdRange(std::uint32_t count) : count_(count) {}

  Iterator begin() const { return {0}; }
  Iterator end() const { return {count_}; }

 private:
  std::uint32_t count_;
};

}  // namespace fabricsim
