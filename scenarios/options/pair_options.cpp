#include "fabricsim/scenarios/options/pair_options.hpp"

#include "fabricsim/scenarios/options/common_options.hpp"

namespace fabricsim {
namespace {

NodeId farthestFrom(NodeId start, const Network& network) {
  NodeId farthest;
  int maxHops = -1;
  for (const NodeId node : network.nodes()) {
    const int hops =
        network.topology().hopsBetween(network.switchOf(node), network.switchOf(start));
    if (node != start && hops > maxHops) {
      farthest = node;
      maxHops = hops;
    }
  }
  return farthest;
}

}  // namespace

void PairOptions::declare(OptionSet& options) {
  options.add("from",
              "The source node, by id, name or grid coordinates as in 1,3; by default, the node "
              "farthest from --to, or the first node",
              from, optionally(anyText("NODE")));
  options.add("to",
              "The destination node, by id, name or grid coordinates; by default, the node "
              "farthest from the source",
              to, optionally(anyText("NODE")));
}

NodePair PairOptions::parse(const Network& network) const {
  const Topology& topology = network.topology();
  checkHasPairs(topology);
  const auto nodeOf = [&](std::string_view option, const std::optional<std::string>& text) {
    return withErrorPlace(option, [&] { return text ? topology.parseNode(*text) : NodeId(); });
  };
  NodePair pair{nodeOf("from", from), nodeOf("to", to)};
  if (!from) {
    pair.from = to ? farthestFrom(pair.to, network) : NodeId(0);
  }
  if (!to) {
    pair.to = farthestFrom(pair.from, network);
  }
  if (pair.from == pair.to) {
    throw InputError("from and to are both node {}; a path needs two different nodes",
                     topology.nameOf(pair.from));
  }
  return pair;
}

}  // namespace fabricsim
