#pragma once

#include <set>

#include "fabricsim/scenarios/inputs/booksim_config.hpp"
#include "fabricsim/sim/load/load_run.hpp"

namespace fabricsim {

/// A BookSim configuration in the terms of the latency study.
struct BooksimTranslation {
  struct Setting {
    std::string option;
    std::string value;
    /// The key that it comes from, for messages.
    std::string place;
  };

  /// Throws an InputError that names the first key which we cannot follow. Keys that one of the
  /// user's own `options` replaces are not read.
  explicit BooksimTranslation(const BooksimConfig& config,
                              const std::set<std::string>& options = {});

  std::vector<Setting> settings;
  /// In flits. It may be above 1, unlike the setting `loads`.
  double load = 0;
  Sampling sampling{};
  /// As the configuration names it.
  std::string traffic;
  /// The keys that are set and change no result.
  std::vector<std::string> idleKeys;
  /// Whether the seed 0 stands in for "time".
  bool replacesClock = false;
};

}  // namespace fabricsim
