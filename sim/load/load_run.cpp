#include "fabricsim/sim/load/load_run.hpp"

#include <algorithm>

#include "fabricsim/sim/load/backlog_trend.hpp"
#include "fabricsim/sim/load/load_recorder.hpp"
#include "fabricsim/sim/load/stuck_buffers.hpp"

namespace fabricsim {
namespace {

constexpr Cycle samplesInLook = 20;

// Levels of the growth score. A queue exactly on the edge passes them with chances of about 17%,
// 3% and 0.04%.
constexpr double doubtfulGrowth = 1;
constexpr double confirmedGrowth = 2;
constexpr double certainGrowth = 4;

class LoadRun {
 public:
  LoadRun(Navigator& navigator, const FabricConfig& config, Workload& workload,
          const LoadPlan& plan)
      : plan_(plan),
        fabric_(navigator.network(), config),
        recorder_(fabric_, navigator, workload, plan) {}

  LoadResult run() {
    const bool steady = plan_.replaysTrace ? replay() : measure() && drain();
    LoadStatus status = steady ? LoadStatus::Stable : LoadStatus::Saturated;
    status = deadlocked() ? LoadStatus::Deadlock : status;
    LoadResult result = recorder_.finish(status, reached_);
    result.deadlockCycle = cycle_;
    return result;
  }

 private:
  bool deadlocked() const { return !cycle_.empty(); }

  /// Runs on to `end` and looks for a deadlock. After one, time stands still.
  void runTo(Cycle end) {
    if (!deadlocked()) {
      runOnSimGrid(fabric_, end);
      reached_ = end == never ? std::max(reached_, fabric_.now()) : end;
      cycle_ = deadlockCycle(fabric_);
    }
  }

  /// Runs for `length` cycles, and scores how steadily the backlog grew. The longest wait at a
  /// node shows a few overloaded sources that the total of a large network would hide.
  double look(Cycle length) {
    const Cycle start = reached_;
    const Cycle steps = std::min(samplesInLook, length);
    std::vector<double> totals;
    std::vector<double> waits;
    for (Cycle step = 0; step <= steps; ++step) {
      runTo(start + length * step / steps);
      const LoadRecorder::Backlog backlog = recorder_.backlogAt(reached_);
      totals.push_back(static_cast<double>(backlog.atSources + fabric_.packetsInside()));
      waits.push_back(static_cast<double>(backlog.longestWait));
    }
    // A trace may well put more and more packets into a network that copes.
    return std::max(growthScore(waits), plan_.replaysTrace ? 0 : growthScore(totals));
  }

  /// Over a shorter time, a network that fills or a burst that starts would look like growth.
  bool measurementIsLong() const { return plan_.cycles >= samplesInLook * plan_.settleTime; }

  bool measure() {
    runTo(plan_.warmup);
    const double growth = look(plan_.cycles);
    if (overloaded() || (growth > certainGrowth && measurementIsLong())) {
      return false;
    }
    return growth < doubtfulGrowth || look(plan_.patience()) < confirmedGrowth;
  }

  /// At a channel's very capacity, only traffic that never waits is steady.
  bool overloaded() const {
    constexpr double rounding = 1e-9;
    return plan_.bottleneckUse > 1 + rounding ||
           (plan_.bottleneckUse > 1 - rounding && recorder_.anyPacketWaited());
  }

  /// Keeps the load on until the measured packets have finished, and then empties the network.
  bool drain() {
    if (!runUntil([&] { return recorder_.measuredPacketsFinished(); })) {
      return false;
    }
    recorder_.stopCreatingAt(reached_);
    runUntil([&] {
      return fabric_.packetsInside() == 0 && recorder_.backlogAt(reached_).atSources == 0;
    });
    return true;
  }

  template <typename Condition>
  bool runUntil(Condition done) {
    const Cycle start = reached_;
    const Cycle limit = start + plan_.patience();
    while (!done() && !deadlocked() && reached_ < limit) {
      runTo(std::min(limit, reached_ + 1 + std::max(plan_.settleTime / 8, (reached_ - start) / 4)));
    }
    return done();
  }

  bool replay() {
    const double growth = look(plan_.cycles);
    runTo(never);
    return growth <= certainGrowth || !measurementIsLong();
  }

  LoadPlan plan_;
  Fabric fabric_;
  LoadRecorder recorder_;
  /// Every event before this cycle has happened.
  Cycle reached_ = 0;
  std::vector<ClassedChannel> cycle_;
};

}  // namespace

Cycle LoadPlan::patience() const {
  constexpr Cycle least = 5000;
  return std::max({least, cycles, samplesInLook * settleTime});
}

LoadResult runLoad(Navigator& navigator, const FabricConfig& config, Workload& workload,
                   const LoadPlan& plan) {
  return LoadRun(navigator, config, workload, plan).run();
}

}  // namespace fabricsim
