#pragma once

#include <optional>

#include "fabricsim/routing/analysis/concurrent_flow.hpp"
#include "fabricsim/scenarios/studies/latency/load_trials.hpp"

namespace fabricsim {

/// Throws an InputError if the network is too large for its ideal throughput to be computed.
void checkIdealFits(const Topology& topology);

/// The ideal throughput in each fault set of a study's cases. Routers share it, unless the traffic
/// depends on them.
class Ideals {
 public:
  struct OfSet {
    /// Nothing if no path joins any sender to its destination.
    std::optional<IdealThroughput> ideal;
    double connectedShare = 0;
    std::uint32_t senders = 0;
  };

  /// The means over the fault sets.
  struct Mean {
    std::optional<double> low;
    std::optional<double> high;
    /// What arrives at `high`.
    std::optional<double> delivered;
    double connectedShare = 0;
    double senders = 0;
  };

  /// The lengths and flows of each channel are dropped unless `keepsEvidence`.
  Ideals(std::span<const LoadCase> cases, const LoadSettings& settings, TrialRunner& runner,
         bool keepsEvidence);

  const std::vector<OfSet>& of(const LoadCase& of) const { return sets_[places_[of.number]]; }
  Mean meanFor(const LoadCase& of) const;

  /// Warns of each bracket that the search left wider than it aims for.
  void warnIfWide() const;

 private:
  /// By case: its place in the other two.
  std::vector<std::size_t> places_;
  std::vector<const LoadCase*> computedFor_;
  std::vector<std::vector<OfSet>> sets_;
};

}  // namespace fabricsim
