#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "fabricsim/base/registry.hpp"
#include "fabricsim/routing/exact_curves.hpp"
#include "fabricsim/routing/navigator.hpp"

namespace fabricsim {

/// A router that users name with --router.
struct RouterEntry {
  std::string name;
  std::string help;
  /// Called only for a network that fits. The faults and their network outlive the router.
  std::function<std::unique_ptr<const Router>(const FaultSet&)> make;
  std::function<bool(const Topology&)> fits = [](const Topology&) { return true; };
  /// What its exact curves are computed from; empty where it has none.
  std::function<std::vector<PathGroup>(const Topology&)> pathGroups = [](const Topology&) {
    return std::vector<PathGroup>{};
  };
  /// Whether a report of its mistakes shows the packet's path, which takes a little time to keep.
  bool keepsTrails = true;

  Navigator navigator(const FaultSet& faults) const {
    return {name, make(faults), faults, keepsTrails};
  }
};

using RouterRegistry = Registry<RouterEntry>;

RouterRegistry builtInRouters();

/// Throws an InputError for an unknown router, or with the list of those that fit.
const RouterEntry& findRouter(const RouterRegistry& routers, std::string_view name,
                              const Topology& topology);

}  // namespace fabricsim
