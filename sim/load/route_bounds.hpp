#pragma once

#include <optional>
#include <string_view>

#include "fabricsim/routing/navigator.hpp"
#include "fabricsim/sim/fabric/fabric_config.hpp"
#include "fabricsim/sim/traffic/workload.hpp"

namespace fabricsim {

/// From most to least certain. The first two are both exact.
enum class BoundMethod : std::uint8_t { Exact, Symmetry, Sampled };

std::string_view boundMethodName(BoundMethod method);

/// What follows from the routes alone, without simulating.
struct RouteBounds {
  /// The mean latency of the packets that arrive, if each travelled alone.
  std::optional<double> zeroLoadLatency;
  /// The offered load at which the busiest channel, node links included, is always in use.
  std::optional<double> throughput;
  /// The share of the packets that arrive.
  double deliveredShare = 0;
  BoundMethod method = BoundMethod::Exact;
  /// The channels that are as busy as the busiest. A sample finds one, and symmetry none.
  std::vector<PortId> bottlenecks;
};

/// Walks every flow if that takes at most about `hopBudget` hops. Otherwise it uses symmetry where
/// the router's traits and the traffic allow, and samples where they do not. A router that looks at
/// credits gets no bound on throughput, since it spreads its load as it goes.
RouteBounds boundsOf(Navigator& navigator, const FabricConfig& config, const Traffic& traffic,
                     RandomStream random, double hopBudget, bool prefersSymmetry = true);

/// The throughput is the trace's mean load if it were replayed as fast as that channel allows.
RouteBounds boundsOf(Navigator& navigator, const FabricConfig& config, const Trace& trace);

}  // namespace fabricsim
