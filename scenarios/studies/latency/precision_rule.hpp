#pragma once

#include <optional>
#include <vector>

#include "fabricsim/scenarios/studies/latency/load_summary.hpp"

namespace fabricsim {

/// Lengthens each run until its latency has converged and its interval is narrow enough, if the
/// user asks for that.
class PrecisionRule {
 public:
  void declare(OptionSet& options);
  bool applies() const { return width_.has_value(); }

  /// Throws an InputError if longer runs would not measure the same thing.
  void check(const LoadSettings& settings) const;

  /// Replaces each summary that falls short by that of a longer run, for as long as that helps.
  void lengthen(std::vector<LoadSummary>& summaries, const LoadTrials& trials,
                const LoadSettings& settings) const;

  void warnIfShort(const LoadSummary& summary, const LoadSettings& settings) const;

 private:
  bool fallsShort(const LoadSummary& summary) const;

  std::optional<double> width_;
  Cycle maxCycles_ = 10'000'000;
};

}  // namespace fabricsim
