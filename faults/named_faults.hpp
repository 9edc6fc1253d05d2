#pragma once

#include <vector>

#include "fabricsim/base/options.hpp"
#include "fabricsim/faults/fault_set.hpp"

namespace fabricsim {

/// The switches and links that a user kills by id.
struct NamedFaults {
  struct Link {
    SwitchId from;
    SwitchId to;
  };

  void declare(OptionSet& options);

  /// Throws an InputError for a switch id out of range, without building the network.
  void checkIds(const Topology& topology) const;
  /// Also throws for a link that the network does not have.
  FaultSet applyTo(const Network& network) const;

  bool empty() const { return switches.empty() && links.empty(); }

  std::vector<SwitchId> switches;
  std::vector<Link> links;
};

}  // namespace fabricsim
