#pragma once

#include <optional>

#include "fabricsim/sim/fabric/changing_faults.hpp"
#include "fabricsim/sim/load/load_run.hpp"
#include "fabricsim/sim/load/time_series.hpp"

namespace fabricsim {

/// Feeds a fabric from a workload, and keeps count of what becomes of the packets.
class LoadRecorder final : public PacketObserver {
 public:
  struct Backlog {
    /// Created, and not yet in the network.
    std::uint64_t atSources = 0;
    Cycle longestWait = 0;
  };

  /// Of the measurement so far.
  struct Means {
    double latency;
    /// It also counts the packets under way, at their present ages.
    double latencySoFar;
    /// Flits in a cycle.
    double accepted;
  };

  LoadRecorder(FabricModel& fabric, Navigator& navigator, Workload& workload, const LoadPlan& plan,
               const ChangingFaults* changes = nullptr);

  /// The fabric must have run up to `cycle`, here and below.
  Backlog backlogAt(Cycle cycle) const;
  Means meansAt(Cycle cycle) const;
  bool measuredPacketsFinished() const;
  std::uint64_t injected() const { return injected_; }
  /// Whether any packet has had to wait at its node.
  bool anyPacketQueued() const { return anyPacketQueued_; }
  void measureUntil(Cycle cycle) { measurementEnd_ = std::max(measurementEnd_, cycle); }
  void stopCreatingAt(Cycle cycle) { creationEnd_ = std::min(creationEnd_, cycle); }
  /// The packets that wait at their nodes stay there.
  void stopInjecting() { injects_ = false; }
  LoadResult finish(LoadStatus status, Cycle cycle);

 private:
  bool followsHops() const override { return plan_.countsChannels; }
  bool ignoresOrder() const override { return true; }
  bool stillWanted(const PacketOrder& order) override {
    return injects_ && order.createdAt < creationEnd_;
  }
  void prefetchFor(NodeId node) const override { workload_.prefetchFor(network_.nodeOf(node)); }
  void packetLeftNode(const PacketView& packet, Cycle now) override;
  void packetLeftSwitch(const PacketView& packet, Cycle now) override;
  void packetDelivered(const PacketView& packet, Cycle now) override;
  void packetDropped(const PacketView& packet, Cycle now) override;

  void feed(NodeId node);
  void countChannel(PortId sender, const PacketView& packet, Cycle now);
  void retire(const PacketView& packet, Cycle now, Outcome outcome);
  Outcome reasonForLoss(const PacketView& packet);
  const std::vector<FaultEvent>& history() const;
  void completeLog();

  bool measured(Cycle cycle) const { return cycle >= plan_.warmup && cycle < measurementEnd_; }
  /// BookSim also measures the packets that were still at their nodes when the warm-up ended.
  bool measured(const PacketView& packet) const {
    return (plan_.sampling ? packet.injectedAt : packet.order.createdAt) >= plan_.warmup &&
           packet.order.createdAt < measurementEnd_;
  }
  /// Among so many equal parts of the planned measurement. One that is extended starts over.
  Cycle partAt(Cycle cycle, Cycle parts) const;
  LoadBatch& batchAt(Cycle cycle);

  FabricModel& fabric_;
  const Network& network_;
  const FaultSet& faults_;
  const ChangingFaults* changes_;
  Workload& workload_;
  LoadPlan plan_;
  Cycle measurementEnd_;
  Cycle creationEnd_ = never;
  /// The creation of the one packet that each node has handed to the fabric and not yet sent.
  IdVector<NodeId, Cycle> pendingSince_;
  std::uint64_t injected_ = 0;
  std::uint64_t measuredInside_ = 0;
  /// The sum of their creation times.
  double measuredInsideSince_ = 0;
  bool anyPacketQueued_ = false;
  bool injects_ = true;
  /// Made at the first loss after each change of the faults.
  std::optional<Reachability> reachability_;
  std::size_t changesSeen_ = 0;
  std::optional<TimeSeries> series_;
  Histogram latencies_;
  LoadResult result_;
};

}  // namespace fabricsim
