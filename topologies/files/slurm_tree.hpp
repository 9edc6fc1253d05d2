#pragma once

#include <string>
#include <vector>

#include "fabricsim/topologies/files/network_file.hpp"

namespace fabricsim {

/// As either of Slurm's files gives it. Its lists are written as in "login,n[01-04]".
struct SlurmSwitch {
  int line = 0;
  std::string name;
  std::string children;
  std::string nodes;
  /// scontrol lists all nodes below a switch, however far down.
  bool listsAllNodesBelow = false;
};

/// Throws an InputError that names the line.
NetworkFile slurmTreeOf(const std::vector<SlurmSwitch>& switches);

}  // namespace fabricsim
