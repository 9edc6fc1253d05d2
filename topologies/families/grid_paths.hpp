#pragma once

#include "fabricsim/topologies/families/grid.hpp"
#include "fabricsim/topologies/structure/path_set.hpp"

namespace fabricsim {

/// Appends paths between two different switches that share no other switch. If the ends are m
/// hops apart, of which m_i lie on axis i of side z_i, there are:
///
/// - for each axis on which they differ, one of m hops that starts on that axis;
/// - for each other axis, one of m + 2 hops for each side to which it can step aside;
/// - for each ring on which they differ, one of m - 2 m_i + z_i hops, the long way round it.
///
/// On a torus or a hypercube that is one for each link of a switch. A mesh may have more.
void constructDisjointPaths(const Grid& grid, SwitchId from, SwitchId to, PathSet& paths);

/// Each takes the axes in cyclic order, so it turns to a lower axis at most once.
inline constexpr int passesInConstructedPath = 2;

}  // namespace fabricsim
