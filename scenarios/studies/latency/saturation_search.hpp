#pragma once

#include <optional>
#include <span>
#include <vector>

#include "fabricsim/scenarios/studies/latency/load_summary.hpp"

namespace fabricsim {

/// The loads between which a case stops being stable.
struct Saturation {
  /// The summary's row, with the bracket added.
  Row row() const;

  /// Of the highest load found stable; if none was, of the lowest tried.
  std::optional<LoadSummary> summary;
  double stable = 0;
  double unstable = 1;
  /// Of the load `unstable`, unless that is still the bound that the search began with.
  std::optional<LoadSummary> beyond;
};

/// Bisects between no load and each case's bound, all cases side by side. A load is stable if it
/// is so in every fault set.
std::vector<Saturation> searchSaturation(std::span<const LoadCase> cases, const LoadTrials& trials,
                                         const LoadSettings& settings);

}  // namespace fabricsim
