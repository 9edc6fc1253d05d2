#pragma once

#include <memory>
#include <vector>

#include "fabricsim/topologies/families/grid.hpp"

namespace fabricsim {

/// Every torus and mesh of at most that many switches, with its sides above 1 in every order, and
/// a few that have sides of 1.
inline std::vector<std::shared_ptr<const Grid>> gridsOfUpTo(std::int64_t switches) {
  std::vector<std::vector<std::int64_t>> shapes{{}};
  for (std::size_t index = 0; index < shapes.size(); ++index) {
    std::int64_t room = switches;
    for (const std::int64_t side : shapes[index]) {
      room /= side;
    }
    for (std::int64_t side = 2; side <= room; ++side) {
      shapes.push_back(shapes[index]);
      shapes.back().push_back(side);
    }
  }
  shapes.front() = {1};
  shapes.insert(shapes.end(), {{1, 1}, {1, 2}, {5, 1}, {3, 1, 3}, {1, 2, 1, 3}});

  std::vector<std::shared_ptr<const Grid>> grids;
  for (const std::vector<std::int64_t>& sides : shapes) {
    grids.push_back(std::make_shared<Grid>(Grid::Kind::Torus, sides));
    grids.push_back(std::make_shared<Grid>(Grid::Kind::Mesh, sides));
  }
  return grids;
}

}  // namespace fabricsim
