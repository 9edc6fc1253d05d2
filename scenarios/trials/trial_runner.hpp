#pragma once

#include <functional>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include "fabricsim/scenarios/trials/encoding.hpp"
#include "fabricsim/scenarios/trials/trial_store.hpp"
#include "fabricsim/scenarios/workers/worker_pool.hpp"

namespace fabricsim {

/// Trials that do not depend on each other, numbered from 0.
struct Batch {
  std::size_t count = 0;
  /// An estimate of the memory that one takes.
  double bytesEach = 0;
  /// A word that no other trial of the study has, and under which the result is saved.
  std::function<std::string(std::size_t)> keyOf = [](std::size_t trial) {
    return std::to_string(trial);
  };
  /// For the progress bar; else the run's name.
  std::string title;
};

/// Gives a study the results of its trials, in order, whether they are run now in workers, were
/// saved by a run that was stopped, or come from shards.
class TrialRunner {
 public:
  TrialRunner(std::string name, int jobs, TrialStore& store)
      : name_(std::move(name)), jobs_(jobs), store_(store) {}

  /// A shard only saves results. Its study must return before it reports.
  bool isShard() const { return store_.shard().has_value(); }
  /// For a study whose trials follow from earlier results, and which therefore shares out whole
  /// chains of them.
  bool owns(std::size_t chain) const { return store_.shard().value_or(Shard()).owns(chain); }

  /// Calls `collect(trial, run(trial))` for each trial, in a shard too.
  template <typename Run, typename Collect>
  void runAll(const Batch& batch, Run run, Collect collect) {
    runEncoded(batch, Shard(), encoding(run), decoding<Run>(collect));
  }

  /// The same, except that a shard runs only its share, and collects nothing.
  template <typename Run, typename Collect>
  void runShare(const Batch& batch, Run run, Collect collect) {
    runEncoded(batch, store_.shard().value_or(Shard()), encoding(run),
               isShard() ? ResultHandler() : decoding<Run>(collect));
  }

 private:
  template <typename Run>
  static TrialFunction encoding(Run& run) {
    return [&run](std::size_t trial) { return encode(run(trial)); };
  }
  template <typename Run, typename Collect>
  static ResultHandler decoding(Collect& collect) {
    return [&collect](std::size_t trial, std::string bytes) {
      collect(trial, decode<std::invoke_result_t<Run, std::size_t>>(std::move(bytes)));
    };
  }

  void runEncoded(const Batch& batch, Shard share, const TrialFunction& run,
                  const ResultHandler& collect);

  std::string name_;
  int jobs_;
  TrialStore& store_;
};

}  // namespace fabricsim
