#pragma once

#include <filesystem>
#include <optional>

#include "fabricsim/base/units.hpp"
#include "fabricsim/sim/programs/replay/task_graph.hpp"

namespace fabricsim {

/// Reads a file of any of the three formats below, and checks that it can run. The graph is sealed.
/// Every InputError names the file and the line.
TaskGraph readWorkload(const std::filesystem::path& path, const Units& units,
                       std::optional<double> startSeconds);

/// LogGOPSim's schedules, as text.
TaskGraph readGoal(const std::filesystem::path& path, const Units& units);
/// htsim's. A start other than 0 needs `startSeconds`, the length of its unit.
TaskGraph readConnectionMatrix(const std::filesystem::path& path, const Units& units,
                               std::optional<double> startSeconds);
/// Rows of cycle, source, destination and bytes.
TaskGraph readMessageRows(const std::filesystem::path& path, const Units& units);

/// The nearest whole cycle to a number of time units, each `unitSeconds` long.
double cyclesOfTime(std::string_view text, double unitSeconds, const Units& units);
/// Adds a transfer that starts no sooner than that cycle.
TaskIndex addTransfer(TaskGraph& graph, Task transfer, std::int64_t startCycle);

}  // namespace fabricsim
