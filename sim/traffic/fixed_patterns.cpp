#include "fabricsim/sim/traffic/fixed_patterns.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include "fabricsim/base/error.hpp"
#include "fabricsim/topologies/families/grid.hpp"

namespace fabricsim {
namespace {

class PairedTraffic final : public Traffic {
 public:
  PairedTraffic(const FaultSet& faults, const Pairing& pairing)
      : partners_(faults.network().nodeCount()) {
    for (const NodeId node : liveNodes(faults)) {
      if (const NodeId partner(pairing(node.value));
          partner != node && !faults.nodeCutOff(partner)) {
        partners_[node] = partner;
      }
    }
  }

  bool sends(NodeId source) const override { return partners_[source].valid(); }
  NodeId draw(NodeId source, RandomStream& /*random*/) const override { return partners_[source]; }
  std::vector<Flow> flowsFrom(NodeId source) const override { return {{partners_[source], 1}}; }

 private:
  IdVector<NodeId, NodeId> partners_;
};

int bitsOf(const Topology& topology) {
  const std::uint32_t nodes = topology.size().nodes;
  if (!std::has_single_bit(nodes)) {
    throw InputError("it needs a power of two of nodes, such as {} or {}, and {} has {}",
                     std::bit_floor(nodes), std::bit_ceil(nodes), topology.name(), nodes);
  }
  return std::countr_zero(nodes);
}

/// Moves along every axis of a grid, and round a ring of all the ids of any other network. A node
/// keeps its place on a switch of a grid.
Pairing shiftPairing(const Topology& topology, int (*shiftOnSide)(int)) {
  const auto* grid = topology.as<Grid>();
  const std::uint32_t nodesOnSwitch = grid != nullptr ? grid->nodesOnSwitch() : 1;
  std::vector<std::int64_t> sides =
      grid != nullptr ? grid->sides() : topology.nodeArrangement().sides;
  sides.resize(std::max<std::size_t>(1, sides.size()), topology.size().nodes);
  return [=](std::uint32_t id) {
    std::uint32_t partner = id % nodesOnSwitch;
    std::uint32_t stride = nodesOnSwitch;
    for (const std::int64_t length : sides) {
      const auto side = static_cast<int>(length);
      partner += (id / stride + shiftOnSide(side)) % side * stride;
      stride *= side;
    }
    return partner;
  };
}

}  // namespace

Pairing transposePairing(const Topology& topology) {
  const std::uint32_t nodes = topology.size().nodes;
  const auto side = static_cast<std::uint32_t>(std::sqrt(nodes));
  if (side * side != nodes) {
    throw InputError("it needs a square number of nodes, such as {} or {}, and {} has {}",
                     side * side, (side + 1) * (side + 1), topology.name(), nodes);
  }
  return [=](std::uint32_t id) { return id % side * side + id / side; };
}

Pairing bitComplementPairing(const Topology& topology) {
  return [bits = bitsOf(topology)](std::uint32_t id) { return id ^ ((1U << bits) - 1); };
}

Pairing bitReversalPairing(const Topology& topology) {
  return [bits = bitsOf(topology)](std::uint32_t id) {
    std::uint32_t reversed = 0;
    for (int bit = 0; bit < bits; ++bit) {
      reversed = reversed << 1 | (id >> bit & 1);
    }
    return reversed;
  };
}

Pairing shufflePairing(const Topology& topology) {
  return [bits = bitsOf(topology)](std::uint32_t id) {
    return (id << 1 | id << 1 >> bits) & ((1U << bits) - 1);
  };
}

Pairing tornadoPairing(const Topology& topology) {
  return shiftPairing(topology, [](int side) { return (side + 1) / 2 - 1; });
}

Pairing neighbourPairing(const Topology& topology) {
  return shiftPairing(topology, [](int /*side*/) { return 1; });
}

Pairing randomPairing(const FaultSet& faults, RandomStream random) {
  const std::vector<NodeId> live = liveNodes(faults);
  std::vector<std::uint32_t> partners(faults.network().nodeCount());
  std::iota(partners.begin(), partners.end(), 0);
  const auto staysPut = [&](NodeId node) { return partners[node.value] == node.value; };
  // More than a third of all shuffles move every node.
  while (live.size() > 1 && std::ranges::any_of(live, staysPut)) {
    for (auto left = static_cast<std::uint32_t>(live.size()); left > 1; --left) {
      std::swap(partners[live[left - 1].value], partners[live[random.below(left)].value]);
    }
  }
  return [partners = std::move(partners)](std::uint32_t id) { return partners[id]; };
}

std::unique_ptr<Traffic> pairedTraffic(const FaultSet& faults, const Pairing& pairing) {
  return std::make_unique<PairedTraffic>(faults, pairing);
}

}  // namespace fabricsim
