#pragma once

#include <string>

#include "fabricsim/sim/programs/replay/task_graph.hpp"

namespace fabricsim {

/// Throws an InputError, with the line, for a task that can never start or a receive that no send
/// can match. Gives warnings about what can run but looks unintended.
std::vector<std::string> checkTasks(const TaskGraph& graph);

/// As in "8 bytes from rank 2 with tag 7".
std::string describeReceive(const Task& receive);

}  // namespace fabricsim
