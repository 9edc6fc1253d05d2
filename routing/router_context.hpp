#pragma once

#include "fabricsim/base/own_options.hpp"
#include "fabricsim/base/random.hpp"
#include "fabricsim/faults/fault_set.hpp"

namespace fabricsim {

/// Each command that takes routers offers them as flags and as scenario keys.
using RouterOptions = OwnOptions;

/// All that a router is made from. The faults and their network outlive the router.
struct RouterContext {
  const Topology& topology() const { return faults.network().topology(); }

  const FaultSet& faults;
  /// It follows from the seed and the fault set alone.
  RandomStream random;
  const RouterOptions& options;
};

}  // namespace fabricsim
