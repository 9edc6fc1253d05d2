#include "fabricsim/scenarios/inputs/matrix_file.hpp"
#include "fabricsim/topologies/families/grid.hpp"
#include "tests/fuzz/fuzz_target.hpp"

void fabricsim::fuzzMatrix(std::string_view input) {
  static const Network mesh(std::make_shared<Grid>(Grid(Grid::Kind::Mesh, {4, 4})));
  const FaultSet healthy(mesh);
  const auto traffic = matrixTraffic(healthy, readMatrix(fileHolding(input), mesh.topology()));
  for (const NodeId source : sendersOf(*traffic, mesh)) {
    double shares = 0;
    for (const Flow& flow : traffic->flowsFrom(source)) {
      require(flow.destination != source && flow.share >= 0, "a flow leaves its node");
      shares += flow.share;
    }
    require(std::abs(shares - 1) < 1e-9, "a sender's shares add up to 1");
  }
}
