#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "fabricsim/base/registry.hpp"
#include "fabricsim/base/units.hpp"
#include "fabricsim/topologies/topology.hpp"

namespace fabricsim {

/// A generator that users name in a spec such as "torus:8x8".
struct TopologyFamily {
  std::string name;
  std::string help;
  /// A valid spec, for help and error messages.
  std::string example;
  /// Takes what follows the colon. Throws an InputError.
  std::function<std::shared_ptr<const Topology>(std::string_view parameters)> make;
};

using TopologyRegistry = Registry<TopologyFamily>;

TopologyRegistry builtInTopologies();

std::shared_ptr<const Topology> parseTopology(std::string_view spec,
                                              const TopologyRegistry& families,
                                              const Units& units = {});

}  // namespace fabricsim
