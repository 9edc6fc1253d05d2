#include "fabricsim/routing/navigator.hpp"
#include "fabricsim/routing/routers/table_router.hpp"
#include "fabricsim/scenarios/inputs/table_file.hpp"
#include "fabricsim/topologies/families/grid.hpp"
#include "tests/fuzz/fuzz_target.hpp"

void fabricsim::fuzzTables(std::string_view input) {
  static const Network mesh(std::make_shared<Grid>(Grid(Grid::Kind::Mesh, {2, 2})));
  const TableFile file = readTableFile(fileHolding(input), mesh);
  const FaultSet healthy(mesh);
  // It throws if a packet circles or takes a missing port.
  Navigator navigator("table", makeTableRouter(file.table, healthy), healthy);
  RouteState packet;
  for (const NodeId source : mesh.nodes()) {
    for (const NodeId destination : mesh.nodes()) {
      require(navigator.walk(packet, source, destination, [](const SwitchView&, const Step&) {}) ||
                  !file.notes.empty(),
              "a hole is noted");
    }
  }
}
