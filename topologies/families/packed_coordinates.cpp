#include "fabricsim/topologies/families/packed_coordinates.hpp"

#include <algorithm>

namespace fabricsim {

// A side of 5 wastes the most, and takes 1.3 times the bits that it would need.
static_assert(1.3 * std::bit_width(maxNodesOrSwitches) < 32);

PackedCoordinates::PackedCoordinates(const Grid& grid) : words_(grid.size().switches) {
  int shift = 0;
  for (const Grid::Axis& axis : grid.axes()) {
    const auto bits = static_cast<int>(std::bit_width<std::uint32_t>(axis.side - 1));
    std::fill_n(fieldOfBit_.begin() + shift, bits, Field{axis, ((1U << bits) - 1) << shift, shift});
    for (int id = axis.stride; id < axis.stride * axis.side; ++id) {
      words_[SwitchId(id)] = words_[SwitchId(id - axis.stride)] + (1U << shift);
    }
    shift += bits;
  }
}

}  // namespace fabricsim
