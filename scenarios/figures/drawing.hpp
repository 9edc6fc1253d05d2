#pragma once

#include <string>

#include "fabricsim/faults/fault_set.hpp"

namespace fabricsim {

/// A picture of a network, as text.
struct Drawing {
  /// For `neato -n2`: every position is fixed.
  std::string dot;
  /// One row for each link.
  std::string csv;
};

/// Throws an InputError if the network is too large to draw.
void checkDrawable(const Topology& topology);

Drawing drawNetwork(const FaultSet& faults);

}  // namespace fabricsim
