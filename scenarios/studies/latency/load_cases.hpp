#pragma once

#include <deque>
#include <span>

#include "fabricsim/scenarios/options/router_choice.hpp"
#include "fabricsim/scenarios/studies/latency/load_trials.hpp"

namespace fabricsim {

/// The networks, routers and fault rates of a study under load, and each of their combinations.
class LoadCases {
 public:
  explicit LoadCases(std::string_view router) : routers_({std::string(router)}) {}

  void declare(OptionSet& options);

  /// Reads the networks, and builds none. Throws an InputError.
  std::vector<TopologyPointer> parse(const Catalog& catalog);

  /// Builds them, and plans their tables for runs at up to `load`. The settings are resolved.
  void build(LoadSettings& settings, double load);
  /// For a study that simulates.
  void warnOfSmallBuffers(const FabricConfig& fabric) const;

  /// By network, then by router, then by fault rate.
  std::span<LoadCase> all() { return cases_; }
  std::span<const LoadCase> all() const { return cases_; }

  /// The first case of each network.
  std::vector<const LoadCase*> oneOfEachNetwork() const;

  bool hasRandomFaults() const {
    return std::ranges::any_of(cases_, [](const LoadCase& of) { return of.faultRate > 0; });
  }

 private:
  NetworkOptions networks_;
  RouterChoice routers_;
  std::vector<double> faultRates_{0};

  std::vector<RoutedNetwork> routed_;
  std::deque<Testbed> testbeds_;
  std::deque<std::vector<FaultEvent>> plannedEvents_;
  std::vector<LoadCase> cases_;
};

}  // namespace fabricsim
