#pragma once

#include <functional>
#include <memory>

#include "fabricsim/sim/traffic/traffic.hpp"

// Patterns in which each node has one partner.

namespace fabricsim {

/// From a node's id to its partner's.
using Pairing = std::function<std::uint32_t(std::uint32_t)>;

// Each throws an InputError if it does not fit the topology.
Pairing transposePairing(const Topology& topology);
Pairing bitComplementPairing(const Topology& topology);
Pairing bitReversalPairing(const Topology& topology);
Pairing shufflePairing(const Topology& topology);
Pairing tornadoPairing(const Topology& topology);
Pairing neighbourPairing(const Topology& topology);

/// A uniform choice among the permutations of the live nodes that leave none in its place.
Pairing randomPairing(const FaultSet& faults, RandomStream random);

/// A node whose partner is itself, or is cut off, sends nothing.
std::unique_ptr<Traffic> pairedTraffic(const FaultSet& faults, const Pairing& pairing);

}  // namespace fabricsim
