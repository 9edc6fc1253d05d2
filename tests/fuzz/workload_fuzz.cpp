#include <set>

#include "fabricsim/scenarios/inputs/placement_file.hpp"
#include "fabricsim/scenarios/inputs/workload_file.hpp"
#include "fabricsim/sim/programs/replay/task_checks.hpp"
#include "fabricsim/topologies/families/grid.hpp"
#include "tests/fuzz/fuzz_target.hpp"

namespace fabricsim {
namespace {

void checkWorkload(TaskGraph graph) {
  graph.seal();
  checkTasks(graph);
  for (TaskIndex index = 0; index < graph.size(); ++index) {
    const Task& task = graph[index];
    const int leastPeer = task.kind == Task::Kind::Receive ? Task::any : 0;
    require(task.rank >= 0 && task.rank < graph.ranks && task.peer >= leastPeer &&
                task.peer < graph.ranks,
            "a task names ranks of the job");
    require(task.amount >= 0 && task.amount <= TaskGraph::maxBytes,
            "an amount is within its limit");
    for (const TaskGraph::Dependant dependant : graph.dependantsOf(index)) {
      require(dependant.task < graph.size() && dependant.task != index,
              "a dependant is another task");
    }
  }
}

}  // namespace

void fuzzGoal(std::string_view input) { checkWorkload(readGoal(fileHolding(input), {})); }

void fuzzConnections(std::string_view input) {
  checkWorkload(readConnectionMatrix(fileHolding(input), {}, 1e-12));
}

void fuzzMessages(std::string_view input) {
  checkWorkload(readMessageRows(fileHolding(input), {}));
}

void fuzzPlacement(std::string_view input) {
  std::set<std::uint32_t> seen;
  for (const NodeId node : readPlacement(fileHolding(input), Grid(Grid::Kind::Mesh, {4, 4}))) {
    require(node.value < 16 && seen.insert(node.value).second, "each rank has a node of its own");
  }
}

}  // namespace fabricsim
