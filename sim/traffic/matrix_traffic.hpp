#pragma once

#include <memory>

#include "fabricsim/sim/traffic/traffic.hpp"

namespace fabricsim {

/// Only the ratios between the rates matter.
struct MatrixEntry {
  NodeId source;
  NodeId destination;
  double rate;
};

using TrafficMatrix = std::vector<MatrixEntry>;

/// Leaves out the entries from or to a dead switch. Entries for the same pair add up.
std::unique_ptr<Traffic> matrixTraffic(const FaultSet& faults, const TrafficMatrix& matrix);

/// The most that one node sends, as a multiple of the mean over those that send.
double peakIntensity(const TrafficMatrix& matrix);

/// What --traffic is called when a matrix takes the place of a pattern.
inline constexpr std::string_view matrixTrafficName = "matrix";

}  // namespace fabricsim
