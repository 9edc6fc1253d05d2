#pragma once

#include <string>
#include <vector>

#include "fabricsim/base/options.hpp"
#include "fabricsim/faults/fault_set.hpp"

namespace fabricsim {

/// The switches, links and nodes that a user kills by id, by name, or a region at a time.
struct NamedFaults {
  void declare(OptionSet& options);

  bool empty() const {
    return switches.empty() && links.empty() && blocks.empty() && levels.empty() &&
           subtrees.empty() && nodes.empty();
  }

  /// Throws an InputError for a switch or a node that is not there, without building the network.
  void checkIds(const Topology& topology) const;
  /// Also throws for a link that the network does not have.
  FaultSet applyTo(const Network& network) const;

  std::vector<std::string> switches;
  /// As link_names.hpp reads them.
  std::vector<std::string> links;
  std::vector<std::string> blocks;
  std::vector<std::string> levels;
  std::vector<std::string> subtrees;
  std::vector<std::string> nodes;
};

}  // namespace fabricsim
