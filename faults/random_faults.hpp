#pragma once

#include <cstdint>
#include <vector>

#include "fabricsim/base/random.hpp"
#include "fabricsim/base/value_kinds.hpp"
#include "fabricsim/faults/fault_set.hpp"

namespace fabricsim {

enum class FaultKind { Switches, Links };

ValueKind<FaultKind> faultKinds();

/// How many switches, or switch-to-switch links, there are to kill.
std::uint32_t partCount(const Topology& topology, FaultKind kind);

/// rate x parts, rounded to the nearest whole number, and a half upwards.
std::uint32_t faultsAtRate(double rate, std::uint32_t parts);

/// Draws fault sets that add uniformly chosen faults to some fixed ones.
class RandomFaults {
 public:
  /// `fixed` must outlive it.
  RandomFaults(const FaultSet& fixed, FaultKind kind);

  /// The dead parts of this kind in every set drawn at `rate`, the fixed ones included.
  std::uint32_t deadCount(double rate) const;
  /// Whether two sets drawn at `rate` can differ.
  bool variesAt(double rate) const;

  /// The same seed, rate and index always give the same set.
  FaultSet draw(double rate, std::uint64_t seed, std::uint64_t index) const;

 private:
  std::uint32_t drawnCount(double rate) const;

  const FaultSet* fixed_;
  FaultKind kind_;
  std::uint32_t parts_;
  /// The ids of the switches, or of the links' ports, that are left to choose from.
  std::vector<std::uint32_t> candidates_;
};

}  // namespace fabricsim
