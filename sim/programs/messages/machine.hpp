#pragma once

#include <exception>
#include <optional>

#include "fabricsim/sim/fabric/calendar_queue.hpp"
#include "fabricsim/sim/programs/messages/post_office.hpp"
#include "fabricsim/sim/programs/process.hpp"
#include "fabricsim/sim/simgrid/actors.hpp"

namespace fabricsim {

/// What stands behind every Process: it blocks and wakes the actors as the fabric gets on. When a
/// run cannot finish, it unwinds them itself, since SimGrid would abort.
class Machine final : public Clocked {
 public:
  Machine(Navigator& navigator, const MachineConfig& config);

  RunResult run(const std::function<void(Process&)>& program);

  int size() const { return static_cast<int>(nodes_.size()); }
  const Network& network() const { return fabric_->network(); }

  Request startSend(int rank, int to, ConstRegion data, int tag);
  Request startReceive(int rank, int from, Region data, int tag);
  Cycle wait(int rank, Request request);
  void compute(int rank, Cycle cycles);

  Cycle now() const override { return fabric_->now(); }
  Cycle nextCycle() const override;
  void advanceTo(Cycle cycle) override;
  bool wakesActors() const override { return true; }

 private:
  /// Thrown in an actor to end it.
  struct Stop {};
  struct Rank {
    bool isBlocked = false;
    /// None while it computes.
    Request awaited;
    int requestsOpen = 0;
  };

  void runRank(int rank, const std::function<void(Process&)>& program);
  void checkPeer(int rank, int peer) const;
  Cycle doneAt(const Request& request) const;
  void block(int rank);
  void wake(int rank);
  void wakeIfDone(int rank);

  Cycle nextEvent() const { return std::min(fabric_->nextCycle(), computing_.next()); }
  bool mustStop() const;
  void stop();
  void diagnose();
  std::string nameOf(int rank) const;
  std::string whoWaits() const;

  Navigator& navigator_;
  std::vector<NodeId> nodes_;
  std::unique_ptr<FabricModel> fabric_;
  PostOffice post_;
  std::vector<Rank> ranks_;
  CalendarQueue<int> computing_{never};
  std::optional<Actors> actors_;
  int blockedCount_ = 0;
  bool stopped_ = false;
  std::exception_ptr failure_;
  RunResult result_;
};

}  // namespace fabricsim
