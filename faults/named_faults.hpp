#pragma once

#include <string>
#include <vector>

#include "fabricsim/base/options.hpp"
#include "fabricsim/faults/fault_set.hpp"

namespace fabricsim {

/// The switches and links that a user kills by id, by name, or a region at a time.
struct NamedFaults {
  void declare(OptionSet& options);

  bool empty() const {
    return switches.empty() && links.empty() && blocks.empty() && levels.empty() &&
           subtrees.empty();
  }

  /// Throws an InputError for a switch that is not there, without building the network.
  void checkIds(const Topology& topology) const;
  /// Also throws for a link that the network does not have. Parallel links die together.
  FaultSet applyTo(const Network& network) const;

  std::vector<std::string> switches;
  /// Two switches with a dash between them.
  std::vector<std::string> links;
  std::vector<std::string> blocks;
  std::vector<std::string> levels;
  std::vector<std::string> subtrees;
};

}  // namespace fabricsim
