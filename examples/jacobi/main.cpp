// jacobi NET: relaxes a 24x24x24 lattice on that network, and prints a checksum and the time.

#include <exception>

#include <fmt/core.h>

#include "fabricsim/routing/router_registry.hpp"
#include "fabricsim/topologies/families/topology_registry.hpp"
#include "jacobi.hpp"

int main(int argc, char** argv) {
  using namespace fabricsim;
  try {
    const Network network(parseTopology(argc > 1 ? argv[1] : "torus:4x4", builtInTopologies()));
    const FaultSet healthy(network);
    Navigator navigator = builtInRouters().find("shortest").navigator(healthy);

    std::int64_t checksum = 0;
    const RunResult result = runLatticeProgram(navigator, {}, [&](LatticeNode& node) {
      node.start();
      Jacobi jacobi(node, node.createGeometry({24, 24, 24}));
      for (int iteration = 0; iteration < 5; ++iteration) {
        jacobi.sweep();
      }
      checksum = jacobi.checksum();
      node.shutdown();
    });
    if (result.status != RunStatus::Done) {
      fmt::print(stderr, "{}\n", result.problem);
      return 1;
    }
    fmt::print("checksum {}\ncycles {}\n", checksum, result.cycles);
    return 0;
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    std::fputs("\n", stderr);
    return 2;
  }
}
