#include <iostream>

#include "fabricsim/cli/command_line.hpp"
#include "fabricsim/sim/traffic/fixed_patterns.hpp"
#include "nearest_router.hpp"
#include "wheel.hpp"

int main(int argc, char** argv) try {
  using namespace fabricsim;
  Catalog catalog;
  catalog.routers.add(
      {"nearest", "The usable neighbour nearest to the destination",
       [](const FaultSet& faults) { return std::make_unique<NearestRouter>(faults); }});
  catalog.topologies.add({"wheel", "A ring round a hub", "wheel:12", makeWheel});
  catalog.traffic.add({"mirror", "The first node to the last, and so on inwards",
                       [](const FaultSet& faults, const TrafficSettings&, RandomStream) {
                         const std::uint32_t last = faults.network().nodeCount() - 1;
                         return pairedTraffic(faults, [=](std::uint32_t id) { return last - id; });
                       }});
  return runCommandLine(argc, argv, catalog);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';  // Such as a name that is taken.
  return 1;
}
