#pragma once

#include "fabricsim/faults/fault_set.hpp"

namespace fabricsim {

/// By destination and then by source, the flits per cycle between switches at load 1. A switch that
/// receives nothing has an empty row. Paths must join the ends of every demand.
using SwitchDemands = IdVector<SwitchId, IdVector<SwitchId, double>>;

/// A bracket round the highest load that some routing carries, with the evidence for both its ends.
struct IdealThroughput {
  /// Of a flow that was found.
  double low = 0;
  /// No routing carries more. Give each channel any length: the load cannot pass the sum of length
  /// times rate over the channels, divided by the sum of demand times shortest distance over the
  /// pairs.
  double high = std::numeric_limits<double>::infinity();
  /// By channel: the lengths that give `high`, and the flits per cycle of the flow at load 1.
  IdVector<PortId, double> lengths;
  IdVector<PortId, double> flits;
};

/// The search goes on until `high` is at most this share above `low`, or for 500 rounds.
inline constexpr double widestIdealBracket = 0.02;

/// The maximum concurrent flow over the links between switches, or a flow that carries `enough`. It
/// narrows the bracket further where that is quick.
IdealThroughput maximumConcurrentFlow(const FaultSet& faults, const SwitchDemands& demands,
                                      double enough);

}  // namespace fabricsim
