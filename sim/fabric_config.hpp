#pragma once

#include <optional>

#include "fabricsim/base/options.hpp"
#include "fabricsim/routing/router.hpp"

namespace fabricsim {

/// The switches' buffers and timing.
struct FabricConfig {
  void declare(OptionSet& options);

  /// Throws an InputError if the settings contradict each other, or the network's buffers would
  /// be too many.
  void check(const Topology& topology) const;

  /// The number of virtual-channel classes in a run with this router.
  int classCount(const RouterTraits& router) const;

  int vcs = 4;
  std::optional<int> classes;
  int bufferFlits = 16;
  int packetFlits = 4;
  int linkDelay = 1;
  int switchDelay = 3;
};

}  // namespace fabricsim
