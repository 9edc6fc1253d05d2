#include <set>

#include "fabricsim/base/value_kinds.hpp"
#include "fabricsim/topologies/families/topology_registry.hpp"
#include "fabricsim/topologies/network.hpp"
#include "tests/fuzz/fuzz_target.hpp"

namespace fabricsim {
namespace {

/// Most families are spelled out when they are parsed, which for a large one is legal and slow.
bool isSlow(std::string_view spec) {
  const std::string family = canonicalName(spec.substr(0, spec.find(':')));
  double product = 1;
  for (const std::string& number :
       split(replaceAll(canonicalName(spec.substr(spec.find(':') + 1)), "x", ","), ',')) {
    product *= std::max(1.0, toReal(number).value_or(1));
  }
  const std::set<std::string> quick{"torus", "mesh", "hypercube", "mikant", "fattree", "clos"};
  return !quick.contains(family) && product > (family == "slimfly" ? 9 : 64) && product < 1e8;
}

}  // namespace

void fuzzSpecs(std::string_view input) {
  static const TopologyRegistry families = builtInTopologies();
  if (isSlow(input)) {
    return;
  }
  const auto topology = parseTopology(input, families);
  require(parseTopology(topology->name(), families)->name() == topology->name(),
          "a name is a spec");
  if (topology->size().ports < 2000) {
    const Network network(topology);
    require(network.switchLinks().size() == topology->size().switchLinks &&
                network.portCount() == topology->size().ports,
            "a network has the size that its plan says");
  }
}

}  // namespace fabricsim
