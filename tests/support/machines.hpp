#pragma once

#include "fabricsim/sim/programs/lattice/lattice_node.hpp"
#include "tests/support/networks.hpp"

namespace fabricsim {

/// A network with its faults and a router, ready to run programs.
struct TestMachine {
  explicit TestMachine(const std::string& spec, const std::string& router = "optimal",
                       const std::string& deadLinks = "")
      : network(networkOf(spec)),
        faults(faultsOf(network, "", deadLinks)),
        navigator(navigatorOf(router, faults)) {}

  RunResult run(const std::function<void(Process&)>& program) {
    return runProgram(navigator, config, program);
  }
  RunResult runLattice(const std::function<void(LatticeNode&)>& program) {
    return runLatticeProgram(navigator, config, program);
  }

  Network network;
  FaultSet faults;
  Navigator navigator;
  MachineConfig config;
};

}  // namespace fabricsim
