#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "fabricsim/topologies/families/grid.hpp"

namespace fabricsim {

/// The coordinates of each switch of a grid as the bit fields of one word, so that the axes on
/// which two switches differ are found without a division or a guess.
class PackedCoordinates {
 public:
  struct Field {
    int of(std::uint32_t word) const { return static_cast<int>((word & mask) >> shift); }

    Grid::Axis axis;
    std::uint32_t mask;
    int shift;
  };

  explicit PackedCoordinates(const Grid& grid);

  const std::uint32_t& operator[](SwitchId id) const { return words_[id]; }
  /// That of the lowest axis with a bit set.
  const Field& firstField(std::uint32_t bits) const { return fieldOfBit_[std::countr_zero(bits)]; }

 private:
  IdVector<SwitchId, std::uint32_t> words_;
  std::array<Field, 32> fieldOfBit_{};
};

}  // namespace fabricsim
