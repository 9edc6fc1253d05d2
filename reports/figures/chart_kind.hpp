#pragma once

#include <functional>
#include <string>

#include "fabricsim/reports/figures/chart.hpp"
#include "fabricsim/reports/tables/results_file.hpp"

namespace fabricsim {

struct ChartSettings {
  /// A mean over fewer delivered packets is left out, as noise.
  int leastDelivered = 100;
};

/// A figure that is drawn from a study's CSV, and from nothing else.
struct ChartKind {
  /// Users choose it by this, and it ends the figure's file name.
  std::string name;
  /// Only for information: a kind belongs to the study that lists it.
  std::string study;
  /// A column that it needs, and that only that study's results have.
  std::string mark;
  /// The chart has no points if the results hold nothing for it.
  std::function<Chart(const ResultsFile&, const ChartSettings&)> make;
  /// What the results must hold for it, as the end of "it needs ...".
  std::string needs;
  bool showsMeans = false;
  /// Whether it suits only some runs of its study, so that its absence needs no word.
  bool occasional = false;
  /// If another study has the mark too: a column that tells its results apart.
  std::string rivalMark;
  /// Whether it shows the settings that an experiment varies. Any other kind is made for each
  /// combination, and those charts are laid over each other.
  bool showsSettings = false;
};

}  // namespace fabricsim
