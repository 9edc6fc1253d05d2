#pragma once

#include "fabricsim/sim/programs/jobs/interconnect.hpp"
#include "fabricsim/sim/programs/replay/task_graph.hpp"

namespace fabricsim {

/// Runs each sealed graph as a job on its nodes, all at once. A job ends when all its tasks have
/// ended and all its messages have arrived. It starts SimGrid.
std::vector<RunResult> replayGraphs(Interconnect& interconnect, std::span<const JobNodes> jobs,
                                    std::span<const TaskGraph* const> graphs,
                                    bool keepsRecords = false);

}  // namespace fabricsim
