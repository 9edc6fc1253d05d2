#include "fabricsim/topologies/topology.hpp"

#include "fabricsim/base/error.hpp"
#include "fabricsim/base/value_kinds.hpp"

namespace fabricsim {

SwitchId Topology::parseSwitch(std::string_view text) const {
  return withErrorPlace("switch of " + name(), [&] {
    return SwitchId(static_cast<std::uint32_t>(parseInteger(text, 0, size().switches - 1)));
  });
}

NodeId Topology::parseNode(std::string_view text) const {
  return withErrorPlace("node of " + name(), [&] {
    return NodeId(static_cast<std::uint32_t>(parseInteger(text, 0, size().nodes - 1)));
  });
}

int Topology::diameterHops() const { return static_cast<int>(pairsByHops().size()) - 1; }

std::int64_t Topology::longestPathDelay(int defaultDelay) const {
  return std::int64_t{diameterHops() + nodeLinksInPath} * defaultDelay;
}

std::optional<double> Topology::meanHops() const { return meanHopsOf(pairsByHops()); }

std::optional<double> meanHopsOf(const std::vector<std::uint64_t>& pairs) {
  double hopSum = 0;
  double pairCount = 0;
  for (std::size_t hops = 0; hops < pairs.size(); ++hops) {
    hopSum += static_cast<double>(hops) * static_cast<double>(pairs[hops]);
    pairCount += static_cast<double>(pairs[hops]);
  }
  return pairCount > 0 ? std::optional(hopSum / pairCount) : std::nullopt;
}

std::vector<std::uint64_t> nodePairsFrom(std::vector<std::uint64_t> switchPairs,
                                         std::uint64_t switches, std::uint64_t nodesOnSwitch) {
  for (std::uint64_t& pairs : switchPairs) {
    pairs *= nodesOnSwitch * nodesOnSwitch;
  }
  switchPairs[0] = switches * nodesOnSwitch * (nodesOnSwitch - 1);
  return switchPairs;
}

void checkSizeLimits(double nodes, double switches, double ports) {
  const auto check = [](double count, std::uint32_t limit, std::string_view what) {
    if (count > limit) {
      const std::string shown = count < 1e15 ? fmt::format("{:.0f}", count) : "more than 10^15";
      throw InputError("it has {} {}, and the limit is {}; choose a smaller network", shown, what,
                       limit);
    }
  };
  check(nodes, maxNodesOrSwitches, "nodes");
  check(switches, maxNodesOrSwitches, "switches");
  check(ports, maxPorts, "switch ports");
}

std::vector<std::string> numberedKinds(std::string_view word, std::size_t count) {
  std::vector<std::string> kinds;
  while (kinds.size() < count) {
    kinds.push_back(fmt::format("{}{}", word, kinds.size()));
  }
  return kinds;
}

}  // namespace fabricsim
