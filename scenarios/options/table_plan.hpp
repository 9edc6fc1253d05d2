#pragma once

#include <vector>

#include "fabricsim/scenarios/options/common_options.hpp"

namespace fabricsim {

class TrialRunner;

/// The tables for each destination that a study's packets will need: the distances in networks that
/// have no formula, and routers' own. Together they grow with the square of a network.
class TablePlan {
 public:
  /// Throws an InputError, with the estimate, if the tables do not fit the memory and would take
  /// hours to make again and again.
  void add(const TopologyPointer& topology, const std::vector<const RouterEntry*>& routers,
           double packets);

  /// Where most tables of distances will be needed, has them made once, before the workers start.
  void shareWith(TrialRunner& runner) const;

  double bytesInEachWorker() const { return workerBytes_; }

 private:
  std::vector<TopologyPointer> shared_;
  double sharedBytes_ = 0;
  double workerBytes_ = 0;
};

}  // namespace fabricsim
