#include "fabricsim/scenarios/trials/trial_runner.hpp"

#include <map>
#include <vector>

#include "fabricsim/scenarios/trials/progress_bar.hpp"
#include "fabricsim/scenarios/workers/resources.hpp"

namespace fabricsim {

void TrialRunner::runEncoded(const Batch& batch, Shard share, const TrialFunction& run,
                             const ResultHandler& collect) {
  std::vector<bool> wasSaved(batch.count);
  std::vector<std::size_t> toRun;
  for (std::size_t trial = 0; trial < batch.count; ++trial) {
    wasSaved[trial] = store_.hasAny() && store_.has(batch.keyOf(trial));
    if (share.owns(trial) && !wasSaved[trial]) {
      toRun.push_back(trial);
    }
  }

  std::map<std::size_t, std::string> early;
  std::size_t next = 0;
  const auto collectInOrder = [&] {
    for (; collect && next < batch.count && (wasSaved[next] || early.contains(next)); ++next) {
      collect(next, wasSaved[next] ? store_.read(batch.keyOf(next))
                                   : std::move(early.extract(next).mapped()));
    }
  };
  collectInOrder();
  if (toRun.empty()) {
    return;
  }

  store_.checkMayRun(batch.keyOf(toRun.front()));
  ProgressBar progress(batch.title.empty() ? name_ : batch.title, toRun.size());
  const auto jobs = static_cast<int>(std::min<std::size_t>(jobs_, toRun.size()));
  runInWorkers(
      toRun.size(), jobsThatFit(jobs, batch.bytesEach),
      [&](std::size_t index) { return run(toRun[index]); },
      [&](std::size_t index, std::string result) {
        store_.save(batch.keyOf(toRun[index]), result);
        progress.advance();
        if (collect) {
          early.emplace(toRun[index], std::move(result));
          collectInOrder();
        }
      });
}

}  // namespace fabricsim
