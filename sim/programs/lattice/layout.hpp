#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace fabricsim {

/// A length, or a coordinate, for each axis.
using Shape = std::vector<std::int64_t>;

/// As in "4x8x12x16".
std::string shapeText(const Shape& shape);
/// Throws an InputError for a side below 1, or past the limits below. `what` names it.
std::int64_t volumeOf(const Shape& shape, std::string_view what);
/// Positions are numbered with axis 0 fastest.
Shape coordinatesOf(std::int64_t index, const Shape& shape);
std::int64_t indexOf(const Shape& coordinates, const Shape& shape);

inline constexpr std::size_t maxLatticeAxes = 8;
inline constexpr std::int64_t maxLatticeSites = std::int64_t{1} << 50;

/// Where the sites of a subgrid's face lie among all of its sites.
struct Face {
  std::int64_t sites() const { return blockSize * numBlocks; }
  /// The first site of the face that looks in direction +1 or -1.
  std::int64_t offset(int direction) const { return direction > 0 ? stride - blockSize : 0; }

  std::int64_t blockSize;
  std::int64_t stride;
  std::int64_t numBlocks;
};

/// A lattice cut into equal subgrids, one for each node of a grid.
struct Layout {
  /// Throws an InputError unless the grid divides the lattice.
  Layout(Shape latticeSides, Shape gridSides);

  int dimension() const { return static_cast<int>(lattice.size()); }
  Face face(int axis) const;
  /// The sites that leave a node in one exchange.
  std::int64_t surface() const;

  Shape lattice;
  Shape grid;
  Shape subgrid;
  /// Of the subgrid.
  std::int64_t volume = 1;
};

/// Throws an InputError past the limits above. Returns the number of its sites.
std::int64_t checkLattice(const Shape& lattice);

}  // namespace fabricsim
