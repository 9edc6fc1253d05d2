#pragma once

#include <exception>

#include "fabricsim/sim/fabric/changing_faults.hpp"
#include "fabricsim/sim/programs/jobs/background_traffic.hpp"
#include "fabricsim/sim/programs/jobs/running_job.hpp"
#include "fabricsim/sim/programs/transport/packet_relay.hpp"

namespace fabricsim {

/// What goes on beside the jobs. Both must outlive the run.
struct Disturbances {
  /// The navigator must be theirs.
  ChangingFaults* changes = nullptr;
  Workload* background = nullptr;
};

/// A fabric with its transport, and the jobs that share it for one run. It ends each job that
/// cannot finish, and says why.
class Interconnect final : public Clocked, private PacketRelay {
 public:
  Interconnect(Navigator& navigator, const MachineConfig& config, Disturbances disturbances = {});

  const MachineConfig& config() const { return config_; }
  Navigator& navigator() { return navigator_; }
  const Network& network() const { return fabric_->network(); }
  Transport& transport() { return transport_; }

  /// Before the run. The job must outlive that.
  void add(RunningJob& job);
  /// Runs all jobs to their ends, and throws the first exception of any. It starts SimGrid.
  void run();
  /// Ends all jobs.
  void abort(std::exception_ptr failure);
  bool isAborted() const { return static_cast<bool>(failure_); }
  /// Fills in the jobs' results, for one who has driven the clock in place of run().
  void finish();

  Cycle now() const override { return fabric_->now(); }
  Cycle nextCycle() const override;
  void advanceTo(Cycle cycle) override;
  bool wakesActors() const override;

 private:
  PacketObserver& observerOf(const PacketOrder& order) override;
  bool followsHops() const override { return wakesActors(); }

  Cycle nextEvent() const;
  void step(Cycle cycle);
  void noteDeadlock();
  void ringAlarms(Cycle cycle);
  bool mustEnd(RunningJob& job) const;
  void end(RunningJob& job);
  void diagnose(RunningJob& job);
  std::string lossOf(RunningJob& job) const;

  Navigator& navigator_;
  MachineConfig config_;
  ChangingFaults* changes_;
  std::unique_ptr<FabricModel> fabric_;
  Transport transport_;
  std::optional<BackgroundTraffic> background_;
  std::vector<RunningJob*> jobs_;
  std::vector<RunningJob*> running_;
  Cycle nextDeadlockSearch_ = never;
  std::exception_ptr failure_;
};

/// The nodes of one job, by rank.
using JobNodes = std::vector<NodeId>;

}  // namespace fabricsim
