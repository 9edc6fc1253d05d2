#pragma once

#include <deque>
#include <string>

#include "fabricsim/cli/arguments.hpp"
#include "fabricsim/cli/job.hpp"

namespace fabricsim {

/// Sends scenarios to Slurm: an array of shards, and a merge that waits for them all.
class Submission {
 public:
  void declare(OptionSet& options);

  /// The jobs are checked as this one, whose files stand for those of all shards.
  Shard firstShard() const { return {0, shards_}; }

  /// `arguments` holds none of its own options, and the jobs are prepared from it.
  void carryOut(const Arguments& arguments, const std::deque<Job>& jobs) const;

 private:
  std::string arrayOption() const;
  /// For a POSIX shell. It calls sbatch twice.
  std::string script(const Arguments& arguments, const std::deque<Job>& jobs) const;

  std::uint32_t shards_ = 10;
  std::optional<std::uint32_t> atOnce_;
  bool prints_ = false;
};

}  // namespace fabricsim
