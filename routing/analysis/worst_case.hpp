#pragma once

#include "fabricsim/routing/navigator.hpp"

namespace fabricsim {

/// The permutation of the live nodes that loads one channel the most, by Towles and Dally's
/// maximum-weight matching for each channel. It gives each node's partner; a dead node is its own.
/// A router that looks at credits is taken as it routes in an empty network. Throws an
/// InputError at once if the search would be too large.
std::vector<std::uint32_t> worstPermutation(Navigator& navigator);

}  // namespace fabricsim
