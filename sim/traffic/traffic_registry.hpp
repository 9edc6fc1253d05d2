#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "fabricsim/base/options.hpp"
#include "fabricsim/base/registry.hpp"
#include "fabricsim/sim/traffic/traffic.hpp"

namespace fabricsim {

class Navigator;

/// The options of the built-in patterns.
struct TrafficSettings {
  void declare(OptionSet& options);
  bool operator==(const TrafficSettings&) const = default;

  /// As users name nodes; none stands for the first.
  std::vector<std::string> hotspots;
  double hotspotShare = 0.1;
  /// None stands for half the nodes.
  std::optional<std::uint32_t> shift;
  std::string booksimPattern = "uniform";
};

/// A pattern that users name with --traffic.
struct TrafficEntry {
  std::string name;
  std::string help;
  /// The stream differs from one fault set to the next.
  std::function<std::unique_ptr<Traffic>(const FaultSet&, const TrafficSettings&, RandomStream)>
      make;
  /// Throws an InputError if the pattern does not fit.
  std::function<void(const Topology&, const TrafficSettings&)> check =
      [](const Topology&, const TrafficSettings&) {};
  /// Whether it implies --injection bursty.
  bool bursty = false;
  /// For a pattern that depends on the routes. It is called in place of `make` wherever the router
  /// is known.
  std::function<std::unique_ptr<Traffic>(Navigator&)> makeAgainst;
};

using TrafficRegistry = Registry<TrafficEntry>;

TrafficRegistry builtInTraffic();

/// What --traffic is called when a trace takes the place of a pattern.
inline constexpr std::string_view traceTrafficName = "trace";

}  // namespace fabricsim
