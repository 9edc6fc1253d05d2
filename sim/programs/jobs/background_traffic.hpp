#pragma once

#include <memory>

#include "fabricsim/sim/fabric/calendar_queue.hpp"
#include "fabricsim/sim/fabric/fabric_model.hpp"
#include "fabricsim/sim/traffic/workload.hpp"

namespace fabricsim {

/// Packets that belong to no job, and that nobody waits for. Each enters its node's queue only when
/// it is due, so that it holds up no job's packet before then.
class BackgroundTraffic final : public PacketObserver {
 public:
  /// What tells its packets from those of jobs.
  static constexpr std::uint32_t payload = UINT32_MAX;

  BackgroundTraffic(FabricModel& fabric, Workload& workload)
      : fabric_(fabric), workload_(workload) {
    for (const NodeId node : fabric.network().nodes()) {
      fetchNext(node);
    }
  }

  Cycle nextPacket() const { return due_.next(); }
  void advanceTo(Cycle cycle) {
    due_.advanceTo(cycle);
    due_.drain([this](const PacketOrder& order) { fabric_.send(order); });
  }

  void packetLeftNode(const PacketView& packet, Cycle /*now*/) override {
    fetchNext(packet.order.source);
  }

 private:
  void fetchNext(NodeId node) {
    if (std::optional<PacketOrder> order = workload_.next(node)) {
      order->payload = payload;
      due_.push(std::max(order->createdAt, fabric_.now()), *order);
    }
  }

  FabricModel& fabric_;
  Workload& workload_;
  CalendarQueue<PacketOrder> due_{never};
};

}  // namespace fabricsim
