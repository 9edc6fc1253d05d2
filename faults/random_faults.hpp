#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "fabricsim/base/random.hpp"
#include "fabricsim/base/value_kinds.hpp"
#include "fabricsim/faults/fault_set.hpp"

namespace fabricsim {

enum class FaultKind { Switches, Links, Both };

/// Switches, links, or one after the other.
std::vector<FaultKind> singleKindsOf(FaultKind kind);

ValueKind<FaultKind> faultKinds();

/// How many switches, or switch-to-switch links, there are to kill.
std::uint32_t partCount(const Topology& topology, FaultKind kind);

/// rate x parts, rounded to the nearest whole number, and a half upwards.
std::uint32_t faultsAtRate(double rate, std::uint32_t parts);

/// Draws fault sets that add uniformly chosen faults to some fixed ones.
class RandomFaults {
 public:
  /// The parts of a single kind that are left to choose from.
  struct Pool {
    FaultKind kind;
    /// Dead ones included.
    std::uint32_t parts;
    /// The ids of the switches, or of the links' ports.
    std::vector<std::uint32_t> candidates;
  };

  /// `fixed` must outlive it. With a `count`, it draws that many of each kind at any rate.
  RandomFaults(const FaultSet& fixed, FaultKind kind, std::optional<std::uint32_t> count = {});

  const std::vector<Pool>& pools() const { return pools_; }

  /// The dead parts of this kind in every set drawn at `rate`, the fixed ones included.
  std::uint32_t deadCount(double rate) const;
  /// Whether two sets drawn at `rate` can differ.
  bool variesAt(double rate) const;

  /// The same seed, rate and index always give the same set.
  FaultSet draw(double rate, std::uint64_t seed, std::uint64_t index) const;

 private:
  std::uint32_t drawnCount(const Pool& pool, double rate) const;

  const FaultSet* fixed_;
  std::optional<std::uint32_t> count_;
  std::vector<Pool> pools_;
};

}  // namespace fabricsim
