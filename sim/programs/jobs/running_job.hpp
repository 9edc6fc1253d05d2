#pragma once

#include <string>

#include "fabricsim/sim/programs/process.hpp"
#include "fabricsim/sim/programs/transport/transport.hpp"

namespace fabricsim {

/// SimGrid's clock is a double, which holds whole cycles exactly up to 2^53.
inline constexpr Cycle lastCycleOfJobs = Cycle{1} << 50;

/// A job of any kind while it runs on an Interconnect: node programs, a task graph or MPI.
class RunningJob {
 public:
  RunningJob() = default;
  RunningJob(const RunningJob&) = delete;
  RunningJob& operator=(const RunningJob&) = delete;
  virtual ~RunningJob() = default;

  virtual TransportUser& user() = 0;
  /// Whether all its ranks have ended.
  virtual bool isOver() const = 0;
  /// When it next does something that no message causes, or `never`.
  virtual Cycle nextWake() const = 0;
  /// Comes in every cycle that is run, after the fabric's events.
  virtual void wake(Cycle cycle) = 0;
  virtual bool hasActors() const { return false; }
  /// It cannot finish, and its result says why.
  virtual void stop() {}

  virtual std::string nameOf(int rank, const Topology& topology);
  /// As in "waits for 8 bytes from node 3"; empty if that rank waits for no message.
  virtual std::string waitOf(int rank, const Topology& topology) = 0;
  /// What its ranks wait for, each after a semicolon. It names only a few, from `first` on.
  std::string whoWaits(int first, const Topology& topology);

  /// The job sets `cycles`, and the interconnect all else.
  RunResult result;

 private:
  friend class Interconnect;

  bool isDeadlocked_ = false;
  /// What had arrived when the last search found a deadlock while it had messages under way.
  std::optional<std::uint64_t> flitsAtLastDeadlock_;
};

}  // namespace fabricsim
