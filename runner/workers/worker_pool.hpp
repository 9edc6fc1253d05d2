#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "fabricsim/runner/workers/stop_signals.hpp"

namespace fabricsim {

using TrialFunction = std::function<std::string(std::size_t trial)>;
using ResultHandler = std::function<void(std::size_t trial, std::string result)>;

/// Runs trials 0 ... count-1 in up to `jobs` forked processes, since SimGrid's engine cannot be
/// shared by threads. `onEnd` is called in this process, as each trial ends.
///
/// Throws if a trial throws or a worker dies, and Interrupted on Ctrl-C. No worker outlives the
/// call, or this process.
void runInWorkers(std::size_t count, int jobs, const TrialFunction& run,
                  const ResultHandler& onEnd);

}  // namespace fabricsim
