#pragma once

#include "fabricsim/runner/workers/resources.hpp"
#include "fabricsim/sim/programs/replay/task_graph.hpp"

namespace fabricsim {

/// Stops the reading of a workload before the memory runs out.
class WorkloadMemory {
 public:
  /// `readerBytes` is what the reader holds beside the graph. Throws an InputError.
  void check(const TaskGraph& graph, double readerBytes) {
    constexpr double bytesOfTask = 80;
    constexpr double bytesOfRequirement = 24;
    constexpr double step = 32e6;
    constexpr double bytesOfProgram = 200e6;
    const double bytes = bytesOfTask * graph.size() + readerBytes +
                         bytesOfRequirement * static_cast<double>(graph.requirementCount());
    if (bytes > checkedBytes_ + step) {
      checkedBytes_ = bytes;
      checkFitsMemory("the workload up to this line", bytesOfProgram + bytes + step,
                      "shorten it, or run it where there is more");
    }
  }

 private:
  double checkedBytes_ = 0;
};

}  // namespace fabricsim
