#pragma once

#include <cstddef>
#include <functional>

#include "fabricsim/scenarios/workers/bytes.hpp"
#include "fabricsim/scenarios/workers/resources.hpp"
#include "fabricsim/scenarios/workers/stop_signals.hpp"

namespace fabricsim {

using TrialFunction = std::function<void(std::size_t trial, ByteWriter& result)>;
using CollectFunction = std::function<void(std::size_t trial, ByteReader& result)>;

/// Runs trials 0 ... count-1 in up to `jobs` forked processes, since SimGrid's engine cannot be
/// shared by threads. `collect` is called in this process, in trial order whatever `jobs` is.
///
/// Throws if a trial throws or a worker dies, and Interrupted on Ctrl-C. No worker outlives the
/// call, or this process.
void runTrials(std::size_t count, int jobs, const TrialFunction& run,
               const CollectFunction& collect);

}  // namespace fabricsim
