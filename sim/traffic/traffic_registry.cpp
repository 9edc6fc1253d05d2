#include "fabricsim/sim/traffic/traffic_registry.hpp"

#include <algorithm>
#include <utility>

#include "fabricsim/sim/traffic/fixed_patterns.hpp"
#include "fabricsim/sim/traffic/random_patterns.hpp"

namespace fabricsim {
namespace {

TrafficEntry paired(std::string name, std::string help, Pairing (*pairingOf)(const Topology&)) {
  return {
      std::move(name), std::move(help),
      [=](const FaultSet& faults, const TrafficSettings& /*settings*/, RandomStream /*random*/) {
        return pairedTraffic(faults, pairingOf(faults.network().topology()));
      },
      [=](const Topology& topology, const TrafficSettings& /*settings*/) {
        const Pairing pairing = pairingOf(topology);
        for (std::uint32_t id = 0; id < topology.size().nodes; ++id) {
          if (pairing(id) != id) {
            return;
          }
        }
        throw InputError("on {} every node would address itself; choose another pattern",
                         topology.name());
      }};
}

std::unique_ptr<Traffic> makeUniform(const FaultSet& faults, const TrafficSettings& /*settings*/,
                                     RandomStream /*random*/) {
  return uniformTraffic(faults);
}

std::unique_ptr<Traffic> makePermutation(const FaultSet& faults,
                                         const TrafficSettings& /*settings*/, RandomStream random) {
  return pairedTraffic(faults, randomPairing(faults, random));
}

std::vector<NodeId> hotspotsOn(const Topology& topology, const TrafficSettings& settings) {
  std::vector<NodeId> nodes;
  for (const std::string& text : settings.hotspots) {
    nodes.push_back(withErrorPlace("hotspots", [&] { return topology.parseNode(text); }));
  }
  return nodes.empty() ? std::vector{NodeId(0)} : nodes;
}

std::unique_ptr<Traffic> makeHotspot(const FaultSet& faults, const TrafficSettings& settings,
                                     RandomStream /*random*/) {
  return hotspotTraffic(faults, hotspotsOn(faults.network().topology(), settings),
                        settings.hotspotShare);
}

}  // namespace

void TrafficSettings::declare(OptionSet& options) {
  options.add("hotspots", "The nodes that hotspot traffic favours; else the first", hotspots,
              listOf(anyText("NODE")));
  options.add("hotspot-share", "Share of hotspot traffic that goes to them", hotspotShare, share());
}

TrafficRegistry builtInTraffic() {
  TrafficRegistry patterns("traffic");
  patterns.add({"uniform", "Each packet to any other node", makeUniform});
  patterns.add(paired("transpose", "Row and column swapped, for a square number of nodes",
                      transposePairing));
  patterns.add(paired("bit-complement", "Every bit of the id flipped", bitComplementPairing));
  patterns.add(paired("bit-reversal", "The bits of the id reversed", bitReversalPairing));
  patterns.add(paired("shuffle", "The bits of the id rotated left by one", shufflePairing));
  patterns.add(paired("tornado", "Just under half way round every axis", tornadoPairing));
  patterns.add(paired("neighbour", "One step along every axis", neighbourPairing));
  patterns.add(
      {"hotspot", "A share to the --hotspots, and the rest uniform", makeHotspot, hotspotsOn});
  patterns.add(
      {"random-permutation", "Each node to one other, drawn for each fault set", makePermutation});
  patterns.add({.name = "bursty",
                .help = "Uniform, from nodes that switch on and off",
                .make = makeUniform,
                .bursty = true});
  return patterns;
}

}  // namespace fabricsim
