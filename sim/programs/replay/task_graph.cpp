#include "fabricsim/sim/programs/replay/task_graph.hpp"

#include <numeric>

#include "fabricsim/base/error.hpp"

namespace fabricsim {

TaskIndex TaskGraph::add(const Task& task) {
  if (tasks_.size() == maxTasks) {
    throw InputError("it has more than {} operations, which is the limit", maxTasks);
  }
  tasks_.push_back(task);
  return size() - 1;
}

void TaskGraph::require(TaskIndex task, TaskIndex before, Milestone milestone) {
  if (requirements_.size() == 4 * maxTasks) {
    throw InputError("it has more than {} dependencies, which is the limit", 4 * maxTasks);
  }
  requirements_.push_back({before, {task, milestone}});
}

void TaskGraph::seal() {
  firstDependant_.assign(tasks_.size() + 1, 0);
  for (const Requirement& requirement : requirements_) {
    ++firstDependant_[requirement.before];
  }
  std::partial_sum(firstDependant_.begin(), firstDependant_.end(), firstDependant_.begin());
  dependants_.resize(requirements_.size());
  for (; !requirements_.empty(); requirements_.pop_back()) {
    dependants_[--firstDependant_[requirements_.back().before]] = requirements_.back().dependant;
  }
}

TaskProgress::TaskProgress(const TaskGraph& graph) : graph_(graph), missing_(graph.size()) {
  for (TaskIndex task = 0; task < graph.size(); ++task) {
    for (const TaskGraph::Dependant dependant : graph.dependantsOf(task)) {
      ++missing_[dependant.task];
    }
  }
  for (TaskIndex task = 0; task < graph.size(); ++task) {
    if (graph[task].kind == Task::Kind::Barrier) {
      missing_[task] = static_cast<std::int32_t>(graph[task].amount);
    } else if (graph[task].kind == Task::Kind::Turnstile) {
      missing_[task] = static_cast<std::int32_t>(graph.dependantsOf(task).size());
    } else if (missing_[task] == 0) {
      ready_.push_back(task);
    }
  }
}

TaskIndex TaskProgress::takeReady() {
  const TaskIndex task = ready_.front();
  ready_.pop_front();
  return task;
}

void TaskProgress::reach(TaskIndex task, Milestone milestone) {
  for (const TaskGraph::Dependant dependant : graph_.dependantsOf(task)) {
    if (dependant.awaits != milestone) {
      continue;
    }
    if (graph_[dependant.task].kind != Task::Kind::Turnstile) {
      release(dependant.task);
    } else if (std::int32_t& waiting = missing_[dependant.task]; waiting > 0) {
      release(graph_.dependantsOf(dependant.task).last(waiting--).front().task);
    }
  }
}

void TaskProgress::release(TaskIndex task) {
  if (--missing_[task] == 0) {
    ready_.push_back(task);
  }
}

}  // namespace fabricsim
