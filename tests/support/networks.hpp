#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "fabricsim/routing/analysis/channel_dependencies.hpp"

namespace fabricsim {

/// Switch ids.
using Path = std::vector<std::uint32_t>;

/// Each delivers whatever the one before it does.
inline constexpr std::array routersByStrength{"shortest", "one-port", "all-port", "go-back",
                                              "optimal"};

inline const std::vector<std::string> furtherRouterNames{
    "usual", "balanced", "spray",  "ecmp",       "least-loaded",   "minimal", "valiant",
    "ugal",  "romm",     "o1turn", "west-first", "negative-first", "odd-even"};

Network networkOf(const std::string& spec);
/// Every family, with sides of 1, 2, odd and even, in networks of 2 to 64 nodes.
const std::vector<std::string>& smallSpecs();

/// Takes the texts of --dead-switches and --dead-links.
FaultSet faultsOf(const Network& network, const std::string& switches,
                  const std::string& links = "");
Navigator navigatorOf(const std::string& router, const FaultSet& faults);

/// Nothing if the packet is dropped.
std::optional<Path> walkPath(Navigator& navigator, NodeId source, NodeId destination);

std::vector<Dependency> dependenciesOf(Navigator& navigator);

/// Hops to each switch over what survives, by Boost.Graph; -1 where there is no path.
std::vector<int> breadthFirstHops(const FaultSet& faults, SwitchId from);

/// By source and destination, between their nearest live rails; -1 where there is no path.
std::vector<std::vector<int>> hopsBetweenNodes(const FaultSet& faults);

template <typename Visit>
void forEachPair(const Network& network, Visit visit) {
  for (const NodeId source : network.nodes()) {
    for (const NodeId destination : network.nodes()) {
      if (source != destination) {
        visit(source, destination);
      }
    }
  }
}

}  // namespace fabricsim
